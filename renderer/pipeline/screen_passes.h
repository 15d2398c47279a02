#pragma once

#include "renderer/pipeline/rig.h"

namespace shaderpack {

/// Runs the full-screen and compute programs.
class ScreenPasses {
public:
    explicit ScreenPasses(Rig& rig);

    /// With its flips.
    void run(const PlannedPass& pass);

    /// Stretches a buffer over the screen, for a pack with no `final`.
    void copy_to_screen(const Texture& picture) const;

private:
    void dispatch(const LinkedProgram& program);
    void draw(const LinkedProgram& program);

    Rig& rig_;
    QuadBuffer quad_;
};

/// Makes what shaders have stored visible to whatever comes next.
void memory_barrier();

}  // namespace shaderpack
