#pragma once

#include <string_view>

#include "compiler/lower/editor.h"

namespace shaderpack {

/// Given to the author's names that are keywords in Vulkan's GLSL, such as `sampler`.
inline constexpr std::string_view renamed_prefix = "renamed_for_vulkan_";

/// Reduces a lowered stage to what `main` reaches, in the GLSL that Vulkan takes. Stages that
/// differ only in unused code, or in the order of their uniforms, come out the same.
void to_vulkan_form(Editor& editor);

}  // namespace shaderpack
