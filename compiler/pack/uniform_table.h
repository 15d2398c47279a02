#pragma once

#include <span>
#include <string_view>

#include "compiler/pack/uniform_value.h"

namespace shaderpack {

/// How OptiFine offers one of Iris's uniforms.
enum class OptiFineUniform : std::uint8_t {
    Supplied,
    ExpressionsOnly,  ///< Custom uniforms can read it; GLSL cannot.
    Absent,
};

/// A uniform that Iris sets in every program that declares it.
struct BuiltinUniform {
    std::string_view name;
    UniformType type;
    OptiFineUniform optifine = OptiFineUniform::Supplied;
    /// False for values that change from draw to draw, which custom uniforms cannot read.
    bool in_expressions = true;
    /// The first IRIS_VERSION that has it; 0 if Iris 1.8.0 already does.
    int since_iris = 0;
};

std::span<const BuiltinUniform> builtin_uniforms();

/// Null if no version of Iris has a uniform of that name.
const BuiltinUniform* find_builtin_uniform(std::string_view name);

/// Whether Iris sets a uniform that GLSL declares as `declared` from a value of type `supplied`.
/// It takes bool and int for each other, and leaves any other mismatch at zero.
bool uniform_types_match(UniformType declared, UniformType supplied);

}  // namespace shaderpack
