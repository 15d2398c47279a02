#pragma once

#include "compiler/cost/frame_cost.h"

namespace shaderpack {

/// Lists what Iris allocates for a frame whose passes are known, and sets its shadow texels.
/// `directives` are the pack-wide ones.
void add_memory(FrameCost& frame, std::span<const BatchProgram> programs,
                const Directives& directives, const Configuration& configuration,
                Resolution screen);

}  // namespace shaderpack
