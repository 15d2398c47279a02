#pragma once

#include "renderer/profile/frame_profile.h"

namespace shaderpack {

struct TimeChange {
    std::string name;
    std::string file;  ///< Of a function.
    double before = 0;
    double after = 0;
    Timing change;  ///< 0 within the noise.
};

struct ProfileDiff {
    ProfileDiff(const FrameProfile& before, const FrameProfile& after,
                PictureChange picture_change);

    TimeChange frame;
    /// These two have only what changes, with the largest change first. A function's time is its
    /// own, without those that it calls.
    std::vector<TimeChange> passes;
    std::vector<TimeChange> functions;
    PictureChange picture;
};

}  // namespace shaderpack
