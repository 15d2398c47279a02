#pragma once

#include <string>

#include "validator/report/json.h"

namespace shaderpack::lsp {

/// What an editor has said that it can take. A script that sends no `capabilities` gets everything.
struct Abilities {
    Abilities() = default;
    explicit Abilities(const Json& capabilities);

    bool markdown_hover = true;
    bool markdown_completion = true;
    bool markdown_signature = true;
    bool parameter_offsets = true;
    bool related_places = true;
    bool dimming = true;
    bool code_actions = true;
    bool nested_symbols = true;
    bool prepare_rename = true;
    bool file_renames = false;
    bool versioned_edits = false;
};

/// `MarkupContent` for some Markdown, which loses its marks if the editor would show them.
Json markup(const std::string& markdown, bool is_understood);

}  // namespace shaderpack::lsp
