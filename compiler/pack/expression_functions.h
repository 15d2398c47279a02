#pragma once

#include <span>
#include <string_view>

#include "compiler/pack/expression.h"

namespace shaderpack {

/// An operator or function of custom uniforms. Apart from `if`, all its arguments have one type.
struct ExpressionFunction {
    /// Bits for the argument types that it has overloads for.
    enum Accepts : std::uint8_t {
        Bools = 1,
        Ints = 2,
        Floats = 4,
        Vectors = 8,
        IntVectors = 16,
    };

    /// The functions that are more than a formula over each component.
    enum class Form : std::uint8_t { Formula, Constructor, If, Smooth, Random };

    std::string_view name;
    int min_arguments;
    int max_arguments;
    int accepts;
    /// Takes the same component of every argument.
    double (*formula)(std::span<const double>) = nullptr;
    /// For scalar arguments, where it differs from their type.
    std::optional<UniformType> result;
    Form form = Form::Formula;
};

std::span<const ExpressionFunction> expression_functions();

}  // namespace shaderpack
