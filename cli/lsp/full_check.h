#pragma once

#include <stop_token>
#include <vector>

#include "cli/lsp/revision.h"
#include "compiler/backend/proofs.h"

namespace shaderpack::lsp {

/// What `check` reports for the chosen profile and targets, less budgets. Throws `Failure`, as it
/// does soon after a stop is requested.
std::vector<Finding> check_fully(const Revision& revision, ProofLog& proofs,
                                 const std::stop_token& stop);

}  // namespace shaderpack::lsp
