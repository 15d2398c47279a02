#pragma once

#include "editors/lsp/abilities.h"
#include "editors/lsp/analysis.h"
#include "editors/lsp/protocol.h"

namespace shaderpack::lsp {

/// All that fits at the cursor, the pack's own names first. The editor narrows it down.
Json complete(Analysis& analysis, const Cursor& cursor, const Abilities& abilities);

}  // namespace shaderpack::lsp
