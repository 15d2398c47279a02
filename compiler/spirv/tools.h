#pragma once

#include <string>
#include <string_view>

#include "compiler/spirv/module.h"

/// SPIRV-Tools, for Vulkan 1.1.
namespace shaderpack {

std::string spirv_tools_version();

/// glslang lets an instruction's 16-bit length wrap around, after which nothing can be read.
bool has_overlong_instruction(const Words& module);

/// Inlines every call, folds constants and removes dead code. Loops are not unrolled. Returns the
/// tool's complaint, or nothing if all went well.
std::string optimize_spirv(Words& module);

/// What spirv-val would complain of, or nothing.
std::string validate_spirv(const Words& module);

/// Whether an unoptimised module still calls a function of this name once it is optimised. True if
/// it cannot be optimised.
bool survives_optimization(Words module, std::string_view function);

}  // namespace shaderpack
