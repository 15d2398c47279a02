#pragma once

#include "compiler/cost/frame_cost.h"
#include "compiler/frame/frame_plan.h"
#include "compiler/frontend.h"

namespace shaderpack {

/// Estimates the passes of one pack's frames, and each distinct one once.
class Estimator {
public:
    /// The memo must outlive it.
    Estimator(unsigned threads, Memo& memo);

    /// Both lists are in the order of the plan's passes.
    void estimate(const FramePlan& plan, Resolution screen,
                  std::span<const BatchProgram* const> programs, std::span<PassCost> passes);

private:
    std::vector<Frontend> frontends_;
    Memo& memo_;
};

}  // namespace shaderpack
