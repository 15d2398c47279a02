#pragma once

#include <span>

#include <glm/ext/vector_uint4_sized.hpp>

#include "renderer/assets/assets.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

/// Distant Horizons' vertex.
struct DistantVertex {
    glm::u16vec4 position;  ///< Blocks from the mesh's origin; w is block light * 16 + sky light.
    Rgba color;
    glm::u8vec4 extra;  ///< dhMaterialId, the Face, and for Voxy the grey of a tinted texture.
};

/// A kind of distant ground.
struct DistantMaterial {
    std::uint8_t number;  ///< Iris's DH_BLOCK_ one.
    std::string_view block;
    float grey;              ///< The mean of its texture, if a biome tints that; else 0.
    std::string_view names;  ///< Of the blocks that are of this kind, for `is_among`.
};

std::span<const DistantMaterial> distant_materials();

struct DistantMesh {
    ivec3 origin{0};
    std::vector<DistantVertex> land;
    std::vector<DistantVertex> water;
    std::vector<std::string> faults;  ///< A sentence for each part of a save that is left out.
};

inline bool has_distant_terrain(const Scene& scene) {
    return scene.save || scene.terrain.kind == TerrainKind::Hills ||
           scene.terrain.kind == TerrainKind::Flat;
}

/// A save, hills or flat terrain around `camera`. Like the mod's, it starts well inside the game's
/// own render distance. Empty for other kinds of terrain. Any thread can call it.
DistantMesh mesh_distant_terrain(const Scene& scene, const Assets& assets, const dvec3& camera);

}  // namespace shaderpack
