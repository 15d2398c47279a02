#pragma once

#include "renderer/testing/test_run.h"

namespace shaderpack {

/// Runs the `void test_*()` functions of each GLSL file as a full-screen pass of the pack, with its
/// options, uniforms and custom textures but none of its other programs.
void run_unit_tests(Studio& studio, std::span<const std::string> files, const TestOptions& options,
                    const TestListener& listener);

}  // namespace shaderpack
