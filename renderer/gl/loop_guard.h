#pragma once

#include "compiler/syntax/stage_tree.h"
#include "renderer/gl/program.h"

namespace shaderpack {

/// Mesa 22's llvmpipe ends all loops, and says nothing, once those of one invocation have made this
/// many turns between them.
inline constexpr int llvmpipe_loop_turns = 65'535;

/// Links the stages so that they tell a `LoopGuard` when that has happened. Empty if they have no
/// loop, or if the driver refuses them.
std::optional<GlProgram> link_with_loop_checks(std::span<const StageTree> stages);

/// Where programs with loop checks report. They cannot run without one.
class LoopGuard {
public:
    LoopGuard();

    /// Takes the reports again, after another guard has.
    void bind() const;

    /// Whether a loop was ended early since the last call. It waits for the driver.
    bool take_report() const;

private:
    GlHandle buffer_;
};

}  // namespace shaderpack
