#pragma once

#include "compiler/frame/frame_plan.h"

namespace shaderpack {

/// A diagnostic, and the program that it is about; null for none.
using FrameDiagnostics = std::vector<std::pair<const Program*, Diagnostic>>;

/// The directives in which one number can be a fault and another not.
inline constexpr std::string_view size_directives[] = {"shadowMapResolution",
                                                       "noiseTextureResolution"};

/// Adds what stops the loader from setting up or drawing the frame, whatever the GPU.
void find_frame_faults(const FramePlan& plan, FrameDiagnostics& diagnostics);

}  // namespace shaderpack
