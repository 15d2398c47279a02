#pragma once

#include <string>
#include <string_view>

#include "compiler/cost/frame_cost.h"

namespace shaderpack {

/// Text that stays text in HTML or SVG, in an element or an attribute.
std::string escape_markup(std::string_view text);

/// An SVG with a row for each pass and a lane for each buffer, in which a line runs from each write
/// to the reads that it feeds. The page's style sheet gives its colours.
std::string feed_diagram(const FrameCost& frame);

}  // namespace shaderpack
