#pragma once

#include "renderer/profile/run_counter.h"

namespace shaderpack {

/// Where on the screen a frame's time goes. What has no place there is left out: vertices, the
/// shadow map, and compute passes that do not follow the screen's size.
struct HeatMap {
    /// `pace` gives what a millisecond of a program's counted work stands for.
    HeatMap(const RunCounter& counter, const std::function<double(const CountedProgram&)>& pace);
    HeatMap() = default;

    /// The colour for a share of the hottest.
    static Rgba color_of(double share);

    Image image;  ///< Smaller than a large screen.
    /// The milliseconds that a screen full of the last colour would take.
    double hottest = 0;
};

}  // namespace shaderpack
