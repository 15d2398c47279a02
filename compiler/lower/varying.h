#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/lower/editor.h"

namespace shaderpack {

/// A built-in scalar, vector or matrix type.
struct NumericType {
    int rank;     ///< 0 for a scalar, 1 for a vector, 2 for a matrix.
    int columns;  ///< A vector's components.
};

std::optional<NumericType> numeric_type(Symbol type);

/// A stage's `in` or `out` variables of a numeric type, which are those that Iris can mend.
std::vector<GlobalVariable> plain_varyings(const StageTree& tree, Symbol storage);

/// Whether any expression in the stage names a global.
bool is_referenced(const StageTree& tree, Symbol name);

}  // namespace shaderpack
