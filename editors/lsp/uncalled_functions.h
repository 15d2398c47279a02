#pragma once

#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "compiler/backend/proofs.h"
#include "editors/lsp/revision.h"
#include "validator/finding.h"

namespace shaderpack::lsp {

/// The errors that these files' functions would have, of those that nothing in the pack calls. Iris
/// drops such a function, so a check does not see them.
std::vector<Finding> errors_if_called(const Revision& revision, std::span<const std::string> paths,
                                      ProofLog& proofs, const std::stop_token& stop);

}  // namespace shaderpack::lsp
