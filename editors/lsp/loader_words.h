#pragma once

#include <string>
#include <vector>

#include "compiler/pack/pack.h"

namespace shaderpack::lsp {

/// A name from one of the tables of what the loader supplies or reads, in words for an author.
struct LoaderWord {
    enum class Kind : std::uint8_t { Uniform, Attribute, Directive, Format, Macro, PropertyKey };

    Kind kind;
    std::string name;
    std::string declaration;  ///< May be empty.
    std::string note;         ///< Markdown.
};

std::vector<LoaderWord> loader_words(const Pack& pack);

}  // namespace shaderpack::lsp
