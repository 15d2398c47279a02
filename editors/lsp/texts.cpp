#include "editors/lsp/texts.h"

#include <algorithm>

#include "compiler/pack/stage_file.h"
#include "compiler/source/text.h"

namespace shaderpack::lsp {
namespace {

std::string_view drop_characters(std::string_view text, std::size_t count) {
    std::size_t at = 0;
    for (; at < text.size(); ++at) {
        if (character_count(text.substr(at, 1)) == 1 && count-- == 0) break;
    }
    return text.substr(at);
}

}  // namespace

FileKind kind_of_file(const Pack& pack, std::string_view path) {
    if (pack.graph.find(path) != nullptr) return FileKind::Glsl;
    const std::string extension = to_lower(path.substr(path.rfind('.') + 1));
    if (extension == "toml") return FileKind::Toml;
    if (!path.starts_with("shaders/")) return FileKind::Other;
    if (extension == "properties") return FileKind::Properties;
    if (extension == "lang") return FileKind::Language;
    return stage_of_file(to_lower(path)) || extension == "glsl" ? FileKind::Glsl : FileKind::Other;
}

bool Texts::has(const std::string& path) const {
    return pack_.files.has(path);
}

const Text& Texts::get(const std::string& path) {
    if (const auto known = texts_.find(path); known != texts_.end()) return known->second;
    std::string bytes = pack_.files.read_text(path);
    const Encoding encoding =
        kind_of_file(pack_, path) == FileKind::Properties ? Encoding::Latin1 : Encoding::Utf8;
    return texts_.try_emplace(path, path, std::move(bytes), encoding).first->second;
}

std::optional<Span> Texts::span_of(const Place& place) {
    if (!has(place.file)) return std::nullopt;
    if (place.line == 0) return Span{place.file};
    const Text& text = get(place.file);
    const auto& lines = text.source.lines();
    const std::string_view line = lines[std::min<std::size_t>(place.line, lines.size()) - 1];
    std::string_view part = drop_characters(line, std::max(place.column, 1U) - 1);
    part.remove_suffix(drop_characters(part, place.length).size());
    return Span{place.file, text.index.range_of(part)};
}

Span Texts::span_of(Location location, std::size_t bytes) {
    const SourceFile& file = pack_.sources.file_at(location);
    const Text& text = get(file.path());
    return {file.path(), text.index.range_of(text.source.text().substr(
                             location.offset - file.start().offset, bytes))};
}

Cursor Texts::cursor_at(const std::string& path, Position position) {
    const Text& text = get(path);
    const std::size_t offset = text.index.offset_of(position);
    const std::string_view line = text.index.lines()[text.index.position_of(offset).line];
    const std::size_t column = text.source.text().data() + offset - line.data();
    std::size_t begin = column;
    std::size_t end = column;
    while (begin > 0 && is_word_character(line[begin - 1])) --begin;
    while (end < line.size() && is_word_character(line[end])) ++end;
    return {&text,  kind_of_file(pack_, path),      pack_.graph.find(path), line,
            column, line.substr(begin, end - begin)};
}

}  // namespace shaderpack::lsp
