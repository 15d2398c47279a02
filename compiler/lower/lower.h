#pragma once

#include <span>
#include <vector>

#include "compiler/lower/editor.h"

namespace shaderpack {

/// Patches the parsed stages of a program as Iris does for one use of it, giving the core-profile
/// GLSL that the driver gets. If Iris would refuse, this reports why and returns no stages.
std::vector<StageTree> lower_program(std::span<const StageTree* const> stages,
                                     const LoweringContext& context);

/// Whether a stage takes the loader's core-profile path, which has its own names for vertex inputs.
bool is_core_path(const StageTree& written, const Patch& patch);

}  // namespace shaderpack
