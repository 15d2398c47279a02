#pragma once

#include "renderer/pipeline/draw_rules.h"
#include "renderer/pipeline/frame_uniforms.h"
#include "renderer/pipeline/rig.h"
#include "renderer/pipeline/terrain_sections.h"

namespace shaderpack {

enum class Viewpoint : std::uint8_t { Camera, Light };

/// Draws the scene's geometry with the gbuffers, shadow and Distant Horizons programs.
class WorldPasses {
public:
    /// Links the programs that the camera's view of `moment` needs.
    WorldPasses(Rig& rig, const PackIds& ids, const Moment& moment);

    /// Takes the geometry of a new frame. `moment` must last until the next call.
    void begin_frame(const Moment& moment, const Views& views);

    /// Draws whatever the scene has of these kinds, in order.
    void draw(Viewpoint viewpoint, std::initializer_list<Geometry> kinds);

    /// Spent on meshing and uploading.
    double seconds_spent() const { return seconds_; }

private:
    /// One kind of geometry from one viewpoint.
    struct Job {
        const DrawRule& rule;
        Viewpoint viewpoint;
        const Draw& draw;
        const LinkedProgram& program;
    };

    Batches collect_batches(const Moment& moment) const;
    std::optional<Job> job_for(Geometry geometry, Viewpoint viewpoint) const;
    bool shows(const Batch& batch, Viewpoint viewpoint) const;
    TerrainSections::Filter terrain_filter(Viewpoint viewpoint) const;

    void draw_terrain(const Job& job);
    void draw_distant(const Job& job);
    void draw_batch(const Job& job, const Batch& batch);

    /// Sets the state for `job` and runs `commands` as its pass.
    void submit(const Job& job, const std::string& texture, const std::function<void()>& commands);
    std::vector<const Texture*> color_targets(const Job& job) const;
    void set_matrices(const mat4& model_view, const mat4& projection) const;
    void set_draw_uniforms(const Job& job, const Material& material) const;
    void set_raster_state(const Job& job) const;

    Rig& rig_;
    const PackIds& ids_;
    TerrainSections sections_;
    ivec3 distant_origin_{0};
    QuadBuffer distant_land_;
    QuadBuffer distant_water_;
    const Moment* moment_;
    Views views_;
    Batches batches_;
    double seconds_ = 0;
};

}  // namespace shaderpack
