#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/cost/cost_diff.h"
#include "validator/report/table.h"

/// What the forms of the cost report share.
namespace shaderpack {

/// What the figures mean, and how far to trust them.
std::string cost_note(Resolution screen);

/// The frame that another's estimate is set against: the first of its dimension.
const FrameCost& yardstick_for(const FrameCost& frame, const PackCost& cost);

/// "high in overworld".
std::string title_of(const FrameCost& frame);
std::string title_of(const FrameChange& change);

ReportTable summary_table(const PackCost& cost);
ReportTable pass_table(const FrameCost& frame);
ReportTable memory_table(const FrameCost& frame);

ReportTable summary_table(const FrameChange& change);
ReportTable pass_table(const FrameChange& change);
ReportTable memory_table(const FrameChange& change);

}  // namespace shaderpack
