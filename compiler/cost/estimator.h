#pragma once

#include <mutex>

#include "compiler/cost/frame_cost.h"
#include "compiler/frontend.h"

namespace shaderpack {

/// Estimates the passes of one pack's frames, and each distinct one once.
class Estimator {
public:
    explicit Estimator(unsigned threads);

    /// `passes` is in the order of the plan's.
    void estimate(const Configuration& configuration, const FramePlan& plan, Resolution screen,
                  std::span<PassCost> passes);

private:
    Estimate estimate_pass(Frontend& frontend, const Configuration& configuration,
                           const TypicalFrame& frame, const PlannedPass& pass);

    std::vector<Frontend> frontends_;
    std::mutex mutex_;
    std::map<Hash, Estimate> known_;
};

}  // namespace shaderpack
