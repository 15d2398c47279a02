#pragma once

#include "compiler/cost/frame_cost.h"
#include "compiler/frame/steps.h"

namespace shaderpack {

/// Orders buffers' names so that colortex2 comes before colortex10.
bool comes_before(const std::string& a, const std::string& b);

/// Fills in what a pass reads and writes. Its samplers must be known.
void find_buffers(PassCost& cost, const BatchProgram& program, const FramePlan& plan,
                  std::span<const FrameStep> steps);

/// The position in the frame of the first geometry that is a program's own, and does not only fall
/// back to it. With none, it is that of the entities.
std::size_t first_draw(const Program& program, std::span<const FrameStep> steps);

}  // namespace shaderpack
