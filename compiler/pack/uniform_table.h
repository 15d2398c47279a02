#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "compiler/pack/environment.h"
#include "compiler/pack/uniform_value.h"

namespace shaderpack {

/// A uniform that the loader sets in every program that declares it.
struct BuiltinUniform {
    std::string_view name;
    UniformType type;

    /// False for values that change from draw to draw, which custom uniforms cannot read.
    bool in_expressions = true;
    /// The mod that gives it a value.
    std::optional<Mod> mod;

    /// Whether GLSL may declare it.
    bool is_supplied(const Environment& environment) const;
    /// Whether custom uniforms can read it.
    bool is_readable(const Environment& environment) const;
};

std::span<const BuiltinUniform> builtin_uniforms();

/// Null if no version of Iris has a uniform of that name.
const BuiltinUniform* find_builtin_uniform(std::string_view name);

/// Whether Iris sets a uniform that GLSL declares as `declared` from a value of type `supplied`.
/// It takes bool and int for each other, and leaves any other mismatch at zero.
bool uniform_types_match(UniformType declared, UniformType supplied);

}  // namespace shaderpack
