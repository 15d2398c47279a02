#pragma once

#include <map>
#include <optional>
#include <string>

#include "compiler/pack/pack.h"
#include "editors/lsp/positions.h"

namespace shaderpack::lsp {

enum class FileKind : std::uint8_t { Glsl, Properties, Language, Toml, Other };

FileKind kind_of_file(const Pack& pack, std::string_view path);

/// A file, with its lines as the loader counts them and as an editor does.
struct Text {
    Text(const std::string& path, std::string bytes, Encoding encoding)
        : source(path, std::move(bytes), encoding), index(source.text()) {}
    Text(const Text&) = delete;

    SourceFile source;
    LineIndex index;
};

/// A position in a file, and the text around it.
struct Cursor {
    const Text* text;
    FileKind kind;
    const GraphFile* file;  ///< Null unless it is GLSL that a program includes.
    std::string_view line;
    std::size_t column;     ///< In bytes.
    std::string_view word;  ///< May be empty.

    const std::string& path() const { return text->source.path(); }
    /// The line up to the word.
    std::string_view before() const { return line.substr(0, word.data() - line.data()); }
    /// Of a view into the text, if there is a `file`.
    Location location_of(std::string_view part) const {
        return file->source->start() + (part.data() - text->source.text().data());
    }
};

/// Translates between a pack's places and an editor's. The pack must outlive it.
class Texts {
public:
    explicit Texts(const Pack& pack) : pack_(pack) {}

    bool has(const std::string& path) const;
    /// The file must exist.
    const Text& get(const std::string& path);

    /// Empty if the place is not in a file.
    std::optional<Span> span_of(const Place& place);
    Span span_of(Location location, std::size_t bytes);

    Cursor cursor_at(const std::string& path, Position position);

private:
    const Pack& pack_;
    std::map<std::string, Text> texts_;
};

}  // namespace shaderpack::lsp
