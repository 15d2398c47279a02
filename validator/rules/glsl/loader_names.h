#pragma once

#include "compiler/frame/frame_plan.h"
#include "compiler/pack/uniform_table.h"

/// The tables of what the loader supplies, looked up by symbol, which the rules do very often.
namespace shaderpack {

/// Null if no version of Iris has one of that name.
const BuiltinUniform* builtin_uniform(Symbol name);

/// The inputs of a vertex stage that the loader supplies.
std::span<const std::string_view> builtin_attributes();

/// Whether a uniform of this type gets a value of the other.
bool takes_value(Symbol declared, UniformType supplied);

enum class Opaque : std::uint8_t { No, Sampler, Image };
Opaque opaque_kind(Symbol type);

}  // namespace shaderpack
