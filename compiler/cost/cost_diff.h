#pragma once

#include "compiler/cost/pack_cost.h"

namespace shaderpack {

/// A pass on one or both sides of a comparison; null where it does not run.
struct PassChange {
    const PassCost* before;
    const PassCost* after;

    const std::string& name() const { return (after != nullptr ? after : before)->name; }
};

struct AllocationChange {
    Allocation before;  ///< Has only a name where it does not exist.
    Allocation after;
};

/// What differs between two frames.
struct FrameChange {
    const FrameCost* before;
    const FrameCost* after;
    std::vector<PassChange> passes;
    std::vector<AllocationChange> allocations;
};

/// It points into the costs that were compared.
struct CostDiff {
    std::string before;  ///< A name for each side.
    std::string after;
    Resolution screen;
    std::vector<FrameChange> frames;
    std::vector<std::string> remarks;  ///< Frames with no partner, and programs not priced.
};

/// Pairs frames by dimension, and by profile unless one side has a single profile.
CostDiff compare_costs(const PackCost& before, const PackCost& after);

}  // namespace shaderpack
