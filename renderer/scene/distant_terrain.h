#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include "renderer/scene/scene.h"

namespace shaderpack {

/// Distant Horizons' vertex.
struct DistantVertex {
    glm::u16vec4 position;  ///< Blocks from the mesh's origin; w is block light * 16 + sky light.
    Rgba color;
    glm::u8vec4 extra;  ///< dhMaterialId, and the Face.
};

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
