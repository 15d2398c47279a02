#pragma once

#include "renderer/pipeline/rig.h"

namespace shaderpack {

/// Runs the full-screen and compute programs.
class ScreenPasses {
public:
    /// Links all of them.
    explicit ScreenPasses(Rig& rig);

    /// Runs the programs of one part of the frame in order, with their flips. For Pass::Shadow
    /// those are its computes. Pass::Final leaves the picture in the screen buffer.
    void run(Pass pass);

private:
    ColorBuffer& buffer(Pass pass, int index) const;
    void dispatch(const LinkedProgram& program);
    void draw(const LinkedProgram& program);
    void flip_after(const LinkedProgram& program);
    std::vector<const Texture*> targets_of(const LinkedProgram& program) const;

    void copy_to_screen() const;

    Rig& rig_;
    QuadBuffer quad_;
    Inputs inputs_;
};

}  // namespace shaderpack
