#pragma once

#include "editors/lsp/abilities.h"
#include "editors/lsp/analysis.h"

namespace shaderpack::lsp {

/// For the innermost call around the cursor; null if there is none.
Json signature_help(Analysis& analysis, const Cursor& cursor, const Abilities& abilities);

/// The name in the core profile of a lookup such as `texture2DLod`; any other name as it is.
std::string_view core_name(std::string_view name);

}  // namespace shaderpack::lsp
