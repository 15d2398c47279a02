#pragma once

#include "renderer/pipeline/material_textures.h"
#include "renderer/pipeline/terrain_sections.h"
#include "renderer/scene/save_stream.h"

namespace shaderpack {

/// What a scene costs to build: its lit world, its textures and its meshes. It outlasts changes to
/// the pack, and to the scene's time, weather and view.
class Scenery {
public:
    /// Distant Horizons' terrain.
    struct Distant {
        ivec3 origin;
        QuadBuffer land;
        QuadBuffer water;
    };

    /// `resource_pack` may be null. Throws `Failure`.
    Scenery(Scene scene, const PackFiles* resource_pack);
    Scenery(const Scenery&) = delete;
    Scenery& operator=(const Scenery&) = delete;

    bool suits(Scene other, const PackFiles* resource_pack) const;

    const World& world() const { return world_; }
    GameTextures& images() { return images_; }
    MaterialTextures& materials() { return materials_; }

    /// Brings in a save's chunks around the camera of the next frame. If `in_steps`, that frame
    /// does only a little loading and meshing, and draws what is ready. Throws `Failure`.
    void follow(const dvec3& camera, bool in_steps);
    /// Whether the last frame left some of that undone.
    bool is_behind() const { return awaits_chunks_ || (terrain_ && terrain_->is_behind()); }

    /// Sentences on what was read, and on what of it is left out.
    std::vector<std::string> notes() const;
    std::vector<std::string> faults() const;

    /// Meshed anew only if `options` gives other vertices than at the last call.
    TerrainSections& terrain(MeshOptions options);
    const Distant& distant();

private:
    Scene scene_;
    const PackFiles* resource_pack_;
    World world_;
    std::unique_ptr<SaveStream> stream_;  ///< Null without a save.
    GameTextures images_;
    MaterialTextures materials_;
    std::optional<TerrainSections> terrain_;
    std::size_t sections_per_frame_ = SIZE_MAX;
    bool awaits_chunks_ = false;
    std::optional<Distant> distant_;
};

}  // namespace shaderpack
