#pragma once

#include "renderer/testing/test_run.h"

namespace shaderpack {

/// Runs the `void test_*()` functions of a GLSL file as a full-screen pass of the pack, with its
/// options, uniforms and custom textures but none of its other programs.
std::vector<TestResult> run_unit_tests(Studio& studio, const std::string& file,
                                       const TestOptions& options);

}  // namespace shaderpack
