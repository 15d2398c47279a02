#pragma once

#include "editors/lsp/mentions.h"
#include "editors/lsp/occurrences.h"

namespace shaderpack::lsp {

/// What the word under a cursor stands for, in any kind of file.
struct Referent {
    Referent(Analysis& analysis, const Cursor& cursor);

    std::string_view name;
    const Option* option = nullptr;
    Meaning meaning;
    /// In GLSL, the places that mean the same.
    std::vector<Location> places;
    /// Those elsewhere.
    std::vector<Mention> mentions;
    /// The word is not in a comment or a label.
    bool is_code = false;
};

}  // namespace shaderpack::lsp
