#pragma once

#include <string_view>

#include "compiler/lower/editor.h"

namespace shaderpack {

/// Given to a function of the pack's that has the name of a built-in.
inline constexpr std::string_view own_function_prefix = "iris_own_";

enum class Purpose : std::uint8_t {
    Verdict,  ///< Stubs may stand in for what glslang lacks.
    Code,     ///< The stage must still do the same.
};

/// Changes a lowered stage so that glslang gives it the verdict that the target's driver gives the
/// original. All of the target's strictness ends up in the tree, and so in every key made from it.
void adapt_to_glslang(Editor& editor, Purpose purpose);

}  // namespace shaderpack
