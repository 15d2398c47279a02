#pragma once

#include "compiler/frame/frame_plan.h"

namespace shaderpack {

/// Which terrain the shadow pass takes. Distances are in blocks, along any one axis.
struct ShadowCulling {
    explicit ShadowCulling(const FramePlan& plan);

    /// Whether it leaves out what cannot shade the view. It does unless the pack says otherwise or
    /// seems to turn terrain into voxels.
    bool keeps_only_casters;
    double safe_zone;  ///< Within it, all is kept. Negative if there is none.
    double reach;      ///< Infinite unless the pack asks.
};

}  // namespace shaderpack
