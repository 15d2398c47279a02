#pragma once

#include <vector>

#include "compiler/backend/proofs.h"
#include "compiler/backend/stage_keys.h"

namespace shaderpack {

/// A function cut down to the statements that have not passed before.
struct FilteredFunction {
    struct Statement {
        Hash key;
        TokenRange range;  ///< In the function.
    };

    std::vector<Symbol> tokens;  ///< Empty if nothing is left to check.
    /// Where each token is in the function; `no_index` for one that stands in for what was cut.
    std::vector<std::uint32_t> origins;
    std::vector<Symbol> uses;         ///< The globals that `tokens` name.
    std::vector<Statement> unproven;  ///< To record as they pass.
};

/// A statement's key covers its text and the signature of every name in it, so it is the same in
/// every variant of a long `main` in which those are.
FilteredFunction filter_statements(const Declaration& function, const ItemKeys& keys,
                                   const Globals& globals, const Proofs& proofs);

}  // namespace shaderpack
