#pragma once

#include "compiler/pack/uniform_value.h"
#include "compiler/syntax/value_type.h"

namespace shaderpack {

/// A scalar, vector or matrix, as a shader had it.
struct ShaderValue {
    static ShaderValue of(const UniformValue& uniform);

    /// As GLSL, to six significant digits.
    std::string text() const;
    bool is_finite() const;

    Scalar scalar = Scalar::Float;
    int columns = 0;  ///< Of a matrix, whose components are column by column.
    std::vector<double> components;
};

}  // namespace shaderpack
