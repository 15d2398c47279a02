#pragma once

#include <vector>

#include "compiler/backend/proofs.h"
#include "editors/lsp/stage_index.h"

namespace shaderpack::lsp {

/// What loading the pack finds, and what one program shows under its main patch, after the pack's
/// policy. `stage` may be null.
std::vector<Finding> check_quickly(const Revision& revision, const StageUse* stage,
                                   ProofLog& proofs);

}  // namespace shaderpack::lsp
