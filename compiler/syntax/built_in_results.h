#pragma once

#include <span>

#include "compiler/syntax/value_type.h"

namespace shaderpack {

/// What a call of one of GLSL's own functions gives; unknown if its arguments leave that open.
ValueType built_in_result(Symbol function, std::span<const ValueType> arguments);

/// Of a name such as `gl_FragCoord`.
ValueType built_in_variable_type(Symbol name);

}  // namespace shaderpack
