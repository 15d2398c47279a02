#pragma once

#include <span>

#include <glm/ext/vector_uint4_sized.hpp>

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
    float grey;  ///< The mean of its texture, if a biome tints that; else 0.
};

std::span<const DistantMaterial> distant_materials();

struct DistantMesh {
    ivec3 origin{0};
    std::vector<DistantVertex> land;
    std::vector<DistantVertex> water;
};

inline bool has_distant_terrain(const Scene& scene) {
    return scene.terrain.kind == TerrainKind::Hills || scene.terrain.kind == TerrainKind::Flat;
}

/// Hills or flat terrain in columns that widen with distance. Like the mod's, it starts well
/// inside the game's own render distance. Empty for other kinds of terrain.
DistantMesh mesh_distant_terrain(const Scene& scene);

}  // namespace shaderpack
