#pragma once

#include "compiler/backend/dialect.h"

namespace shaderpack {

/// Drivers work out commas, and built-ins such as `inverse`, in a constant expression, and glslang
/// does not. This makes plain variables of the constants that depend on one, and takes such an
/// initial value off a uniform. For a verdict, such an array size becomes a plain number. An
/// expression that is not constant for another reason is left to fail.
void demote_unfolded_constants(Editor& editor, Purpose purpose);

}  // namespace shaderpack
