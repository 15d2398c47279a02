#pragma once

#include <string>

#include "compiler/cost/frame_cost.h"

namespace shaderpack {

/// An SVG with a row for each pass and a lane for each buffer, in which a line runs from each write
/// to the reads that it feeds. The page's style sheet gives its colours.
std::string feed_diagram(const FrameCost& frame);

}  // namespace shaderpack
