#pragma once

#include "renderer/pipeline/frame_uniforms.h"
#include "renderer/pipeline/rig.h"

namespace shaderpack {

/// Draws the scene's geometry with the gbuffers, shadow and Distant Horizons programs.
class WorldPasses {
public:
    WorldPasses(Rig& rig, const PackIds& ids);

    /// Takes the geometry of a new frame. `moment` must last until the next call.
    void begin_frame(const Moment& moment, const Views& views);

    void draw(const step::Draw& step);

    /// Spent on meshing and uploading.
    double seconds_spent() const { return seconds_; }

private:
    struct Job : step::Draw {
        const LinkedProgram& program;
    };

    Batches collect_batches(const Moment& moment) const;
    bool shows(const Batch& batch, const step::Draw& step) const;
    TerrainSections::Filter terrain_filter(const Job& job) const;

    void draw_terrain(const Job& job);
    void draw_distant(const Job& job);
    void set_voxy_inputs(const ivec3& origin) const;
    void draw_batch(const Job& job, const Batch& batch);

    /// Sets the state for `job` and runs `commands` as its pass.
    void submit(const Job& job, const std::string& texture, const Commands& commands);
    std::vector<const Texture*> color_targets(const Job& job) const;
    void set_matrices(const mat4& model_view, const mat4& projection) const;
    void set_draw_uniforms(const Job& job, const Material& material) const;
    void set_raster_state(const Job& job) const;

    Rig& rig_;
    const PackIds& ids_;
    TerrainSections& sections_;
    const Moment* moment_ = nullptr;
    Views views_;
    Batches batches_;
    double seconds_ = 0;
};

}  // namespace shaderpack
