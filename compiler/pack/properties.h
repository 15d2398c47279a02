#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/findings/diagnostic.h"
#include "compiler/preprocess/preprocessed.h"

namespace shaderpack {

/// Text that remembers where each of its characters came from.
class LocatedText {
public:
    void append(std::string_view text, Location location);
    void append(const LocatedText& other, std::size_t begin, std::size_t end);

    const std::string& text() const { return text_; }
    Location location(std::size_t offset) const;

    /// The place of a view into `text()`.
    Place place_of(std::string_view part, const SourceMap& sources) const;
    Place place(const SourceMap& sources) const { return place_of(text_, sources); }

private:
    struct Run {
        std::size_t offset;
        Location location;
    };
    std::vector<Run>::const_iterator run_at(std::size_t offset) const;

    std::string text_;
    std::vector<Run> runs_;
};

struct Property {
    LocatedText key;
    LocatedText value;
};

/// The entries of a file in Java's properties format.
struct Properties {
    /// One for each key, in order of first appearance and with the last value given.
    std::vector<Property> entries;
    /// Entries that a later one with the same key replaced.
    std::vector<Property> replaced;
    /// A `\u` without four hexadecimal digits, which Java refuses.
    Location bad_escape;

    const Property* find(std::string_view key) const;
};

Properties parse_properties(const LocatedText& text);

/// Without preprocessing, so that directives are comments.
Properties parse_properties(const SourceFile& file);

/// The text of a preprocessed properties file. Iris stops at the first character that its
/// preprocessor cannot read; that is reported.
LocatedText properties_text(const Preprocessed& file, const SourceMap& sources,
                            Diagnostics& diagnostics);

/// Adds the error for `bad_escape`, if there is one.
void report_bad_escape(const Properties& properties, const SourceMap& sources,
                       Diagnostics& diagnostics);

}  // namespace shaderpack
