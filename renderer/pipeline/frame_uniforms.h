#pragma once

#include "compiler/pack/expression_set.h"
#include "renderer/pipeline/pack_ids.h"
#include "renderer/pipeline/uniforms.h"
#include "renderer/scene/batch.h"

namespace shaderpack {

/// The matrices of one frame.
struct Views {
    mat4 view{1};
    mat4 projection{1};
    mat4 hand_projection{1};
    mat4 distant_projection{1};
    mat4 voxy_projection{1};
    mat4 shadow_view{1};
    mat4 shadow_projection{1};
    /// What the shadow pass draws with; `shadowMapFov` changes only this.
    mat4 caster_projection{1};
    vec3 towards_light{0};  ///< In world space.
};

/// Works out the built-in and custom uniforms, and remembers what they need of earlier frames.
class FrameUniforms {
public:
    /// Warns of custom uniforms that Iris drops. Throws `LoadError` for a cycle among them.
    FrameUniforms(const Configuration& configuration, const Directives& directives,
                  const PackIds& ids, ivec2 screen_size, Uniforms& uniforms,
                  Diagnostics& diagnostics);

    void resize(ivec2 screen_size) { screen_size_ = screen_size; }

    /// Sets every uniform that holds for a whole frame, which lasts `seconds`.
    Views advance(const Moment& moment, float seconds);

private:
    float setting(std::string_view directive, float otherwise) const;
    Views views_at(const Moment& moment) const;
    void add_shadow_views(Views& views, const Moment& moment) const;
    void set_matrices(const Views& views);
    void set_voxy(const Scene& scene, const Views& views);
    void set_camera(const Moment& moment, float seconds);
    void set_sky(const Moment& moment, const Views& views, float seconds);
    void set_biome(const Moment& moment);
    void set_place(const Scene& scene);
    void set_player(const Moment& moment);
    void set_clocks(const Moment& moment, float seconds);
    void set_custom(float seconds);

    const Configuration& configuration_;
    const Directives& directives_;
    const PackIds& ids_;
    ivec2 screen_size_;
    Uniforms& uniforms_;
    std::vector<ExpressionSource> custom_sources_;
    ExpressionSet custom_;
    ExpressionInputs custom_inputs_;
    int frames_ = 0;
    float clock_wrapped_at_ = 0;
    std::string_view biome_;  ///< The one that the uniforms were last set for.
    Views previous_;
    dvec3 previous_position_{0};
    dvec3 camera_shift_{0};  ///< Keeps `cameraPosition` small.
    SmoothedValue wetness_;
    SmoothedValue eye_brightness_[2];
};

}  // namespace shaderpack
