#include "compiler/preprocess/origin.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/preprocess/scanner.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::string_view text_from(Location location, const SourceMap& sources) {
    const SourceFile& file = sources.file_at(location);
    return file.text().substr(location.offset - file.start().offset);
}

/// Measured in the file, since pasting and settings change a token's text.
Place place_of_token(Location location, const SourceMap& sources) {
    if (!location || text_from(location, sources).empty()) return sources.place(location, 0);
    return sources.place(location, token_length(text_from(location, sources), Dialect::Glsl));
}

}  // namespace

void point_at(Diagnostic& diagnostic, Token token, const Preprocessed& stage,
              const SourceMap& sources) {
    // A number is never wrong where it is defined, and the loader's own macros have no place.
    const bool is_number = token.symbol.is_number();
    while (token.expansion != 0 && (is_number || !token.location)) {
        const Expansion& use = stage.expansions[token.expansion - 1];
        token.location = use.site;
        token.expansion = use.parent;
    }
    diagnostic.place = place_of_token(token.location, sources);
    for (std::uint32_t id = token.expansion; id != 0; id = stage.expansions[id - 1].parent) {
        const Expansion& use = stage.expansions[id - 1];
        if (!use.site) continue;
        diagnostic.related.push_back(
            {fmt::format("in this use of the macro `{}`", use.macro.text()),
             place_of_token(use.site, sources)});
    }
}

void point_at_token(Diagnostic& diagnostic, std::uint32_t index, const Preprocessed& stage,
                    const SourceMap& sources) {
    point_at(diagnostic, stage.tokens[index], stage, sources);
    for (const Inclusion& inclusion : stage.inclusions) {
        if (index < inclusion.first_token || index >= inclusion.end_token) continue;
        diagnostic.included_from.push_back(sources.place(inclusion.line->location, 0));
    }
}

Place place_of_directive(Location hash, const SourceMap& sources) {
    const std::string_view text = text_from(hash, sources);
    std::size_t end = std::min(text.find_first_not_of(" \t", 1), text.size());
    while (end < text.size() && is_word_character(text[end])) ++end;
    return sources.place(hash, end);
}

}  // namespace shaderpack
