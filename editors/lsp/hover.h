#pragma once

#include "editors/lsp/abilities.h"
#include "editors/lsp/analysis.h"
#include "editors/lsp/protocol.h"

namespace shaderpack::lsp {

/// Null if there is nothing to say.
Json hover(Analysis& analysis, const Cursor& cursor, const Abilities& abilities);

}  // namespace shaderpack::lsp
