#pragma once

#include "renderer/pipeline/rig.h"

namespace shaderpack {

/// Runs the full-screen and compute programs.
class ScreenPasses {
public:
    explicit ScreenPasses(Rig& rig);

    /// With its flips.
    void run(const PlannedPass& pass);

    /// Draws a depth buffer into depthtex0. `reprojection` leads from its clip space to the game's.
    void merge_depth(const Texture& depths, const mat4& reprojection);

private:
    void dispatch(const LinkedProgram& program);
    void draw(const LinkedProgram& program);

    Rig& rig_;
    QuadBuffer quad_;
    std::optional<GlProgram> depth_merger_;
};

/// Makes what shaders have stored visible to whatever comes next.
void memory_barrier();

}  // namespace shaderpack
