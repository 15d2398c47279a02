#pragma once

#include "renderer/pipeline/screen_passes.h"
#include "renderer/pipeline/world_passes.h"

namespace shaderpack {

/// Runs a frame plan, and holds all that one frame leaves for the next.
class Pipeline {
public:
    /// `fog` is the first frame's. Throws `LoadError`.
    Pipeline(GlContext& context, PackPrograms& programs, Scenery& scenery, CustomTextures& textures,
             SpareTextures spares, ivec2 size, const TextureFormat& screen_format, const vec3& fog,
             Diagnostics& diagnostics);

    /// The frame lasts `seconds`. Throws `LoadError`.
    void draw_frame(const Moment& moment, float seconds, Observers observers);

    void resize(ivec2 size);

    Rig& rig() { return rig_; }
    const Views& views() const { return views_; }
    double seconds_meshing() const { return world_.seconds_spent(); }

private:
    void take(const step::Clear& clear);
    void take(const step::Run& run);
    void take(const step::Draw& draw);
    void take(const step::Flip& flip);
    void take(const step::Copy& copy);
    void take(const step::FinishShadows&);
    void take(const step::SampleCenterDepth&);
    void take(const step::MergeVoxyDepth&);
    void take(const step::Mark& mark);

    Rig rig_;
    PackIds ids_;
    FrameUniforms uniforms_;
    ScreenPasses screen_;
    WorldPasses world_;
    Views views_;
    Atmosphere air_;
    float seconds_ = 0;
    bool needs_setup_ = true;
    SmoothedValue center_depth_;
};

}  // namespace shaderpack
