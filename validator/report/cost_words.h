#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/cost/cost_diff.h"

/// What the forms of the cost report share.
namespace shaderpack {

inline constexpr const char* static_counts_note =
    "These are static counts from optimised SPIR-V, not timings: code in a loop counts once, both "
    "sides of a branch count, and nothing is weighted by how many pixels a pass covers.";

/// Cells as plain text. The first row is the heading.
struct CostTable {
    std::string alignment;  ///< `<` or `>` for each column.
    std::vector<std::vector<std::string>> rows;
};

/// "12.5 MiB".
std::string mebibytes(std::int64_t bytes);
/// "4,194,304".
std::string with_commas(std::int64_t number);
/// "high in overworld".
std::string title_of(const FrameCost& frame);
std::string title_of(const FrameChange& change);

CostTable summary_table(const PackCost& cost);
CostTable pass_table(const FrameCost& frame);
CostTable memory_table(const FrameCost& frame);

CostTable summary_table(const FrameChange& change);
CostTable pass_table(const FrameChange& change);
CostTable memory_table(const FrameChange& change);

}  // namespace shaderpack
