#pragma once

#include "renderer/pipeline/material_textures.h"
#include "renderer/pipeline/terrain_sections.h"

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

    /// Meshed anew only if `options` gives other vertices than at the last call.
    TerrainSections& terrain(MeshOptions options);
    const Distant& distant();

private:
    Scene scene_;
    const PackFiles* resource_pack_;
    World world_;
    GameTextures images_;
    MaterialTextures materials_;
    std::optional<TerrainSections> terrain_;
    std::vector<float> meshed_for_;
    std::optional<Distant> distant_;
};

}  // namespace shaderpack
