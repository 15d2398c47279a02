#pragma once

#include "editors/lsp/analysis.h"
#include "editors/lsp/protocol.h"

namespace shaderpack::lsp {

/// Null if there is nothing to say.
Json hover(Analysis& analysis, const Cursor& cursor);

}  // namespace shaderpack::lsp
