#pragma once

#include <vector>

#include "compiler/backend/proofs.h"
#include "compiler/backend/stage_keys.h"

namespace shaderpack {

/// A function cut down to the statements that have not passed before.
struct FilteredFunction {
    std::vector<Symbol> tokens;  ///< Empty if nothing is left to check.
    std::vector<Symbol> uses;    ///< The globals that `tokens` name.
    std::vector<Hash> keys;  ///< Of the statements that had no proof, to record if `tokens` pass.
};

/// A statement's key covers its text and the signature of every name in it, so it is the same in
/// every variant of a long `main` in which those are.
FilteredFunction filter_statements(const Declaration& function, const ItemKeys& keys,
                                   const Globals& globals, const Proofs& proofs);

}  // namespace shaderpack
