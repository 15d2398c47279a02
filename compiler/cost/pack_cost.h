#pragma once

#include "compiler/cost/frame_cost.h"

namespace shaderpack {

/// The cost of everything that a plan selects. It points into the plan.
struct PackCost {
    std::string name;  ///< The pack's, with its version.
    Resolution screen;
    std::vector<FrameCost> frames;  ///< By profile, then dimension.
    /// A sentence for each program that could not be priced exactly.
    std::vector<std::string> not_priced;
    bool has_errors = false;  ///< One of those does not compile in the game either.
};

PackCost price_pack(const Plan& plan, Resolution screen, unsigned threads, Memo& memo);

}  // namespace shaderpack
