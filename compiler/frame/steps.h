#pragma once

#include <variant>

#include "compiler/frame/draw_rules.h"

namespace shaderpack {

enum class Viewpoint : std::uint8_t { Camera, Light };

namespace step {

/// Clears those of a kind that are cleared every frame.
struct Clear {
    TextureId::Kind kind;
};

/// A full-screen or compute pass. Those of `setup` run on the first frame only.
struct Run {
    const PlannedPass* pass;
};

/// Whatever the world has of one kind of geometry.
struct Draw {
    DrawRule rule;
    Viewpoint viewpoint;
    const shaderpack::Draw* draw;
    /// Null if the pack has no program for it, and it is drawn as in the plain game.
    const PlannedPass* pass;
    bool is_on;  ///< Not switched off by the pack, or for want of a mod.

    TextureId depth() const;
};

struct Flip {
    TextureId buffer;
};

struct Copy {
    TextureId from;
    TextureId to;
};

/// Builds the shadow map's mipmaps, and turns its colours back to their main sides.
struct FinishShadows {};

struct SampleCenterDepth {};

/// Puts Voxy's terrain into the game's depth buffer, no further off than its far plane.
struct MergeVoxyDepth {};

/// A point that has a name but is no pass.
struct Mark {
    std::string_view name;
};

}  // namespace step

using FrameStep =
    std::variant<step::Clear, step::Run, step::Draw, step::Flip, step::Copy, step::FinishShadows,
                 step::SampleCenterDepth, step::MergeVoxyDepth, step::Mark>;

/// Everything that happens in a frame, in order. The steps point into the plan.
std::vector<FrameStep> list_steps(const FramePlan& plan);

}  // namespace shaderpack
