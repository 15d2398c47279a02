#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compiler/preprocess/preprocessed.h"

namespace shaderpack {

/// Evaluates the expanded tokens of an `#if` as Iris does: in 64-bit integers, with names as 0 and
/// decimals cut to their whole part. Whatever Iris would pass over is added to `oddities`.
bool evaluate_condition(std::span<const Token> tokens, Location directive, std::string_view file,
                        std::vector<Oddity>& oddities);

}  // namespace shaderpack
