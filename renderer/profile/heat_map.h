#pragma once

#include "renderer/profile/run_counter.h"
#include "renderer/session/pass_timer.h"

namespace shaderpack {

/// Where on the screen a frame's time goes. What has no place there is left out: vertices, the
/// shadow map, and compute passes that do not follow the screen's size.
struct HeatMap {
    /// Each pass weighs what it took, or if `times` lacks it what was counted in it.
    HeatMap(const RunCounter& counter, std::span<const PassTime> times);
    HeatMap() = default;

    /// The colour for a share of the hottest.
    static Rgba color_of(double share);

    Image image;  ///< Smaller than a large screen.
    /// The milliseconds that a screen full of the last colour would take.
    double hottest = 0;
};

}  // namespace shaderpack
