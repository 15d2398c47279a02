#pragma once

#include <functional>

#include <glm/ext/vector_int4_sized.hpp>
#include <glm/ext/vector_uint2_sized.hpp>

#include "renderer/scene/block_model.h"
#include "renderer/scene/textures.h"

namespace shaderpack {

/// Sodium's terrain vertex with Iris's additions, packed as the patched shaders expect.
struct TerrainVertex {
    glm::uvec2 position;  ///< 20 bits an axis: the high ten of each, then the low ten.
    Rgba color;
    glm::u16vec2 uv;       ///< 15 bits, and the side that the quad's middle is on.
    glm::u8vec4 light;     ///< Block, sky, material flags, and the section's place in its region.
    std::uint32_t entity;  ///< (ID + 1) * 2, plus 1 for a fluid.
    glm::u16vec4 normal;   ///< Normal and tangent, each octahedral.
    glm::u16vec2 mid_uv;
    glm::i8vec4 mid_block;  ///< 64ths of a block to its centre, and its emission.
};

struct TerrainQuad {
    std::array<TerrainVertex, 4> vertices;

    /// From the section's corner.
    vec3 center() const;
};

/// What a pack can change about the terrain's vertices.
struct MeshOptions {
    /// The block.properties ID of a block, or -1.
    std::function<int(const BlockState&)> block_id = [](const BlockState&) { return -1; };
    std::function<BlockLayer(const BlockState&)> layer = [](const BlockState& state) {
        return state.type.layer;
    };
    bool separate_ao = false;
    bool old_lighting = false;
    float ambient_occlusion = 1;
    float least_light = 0;  ///< Iris 1.8 raises light coordinates to 8.
};

/// The quads of 16x16x16 blocks, by BlockLayer.
using SectionMesh = std::array<std::vector<TerrainQuad>, 3>;

/// Sodium draws 8x4x8 sections as a region: the first block of the one that holds `section`.
inline ivec3 region_origin(const ivec3& section) {
    return (section & ~ivec3(7, 3, 7)) * 16;
}

vec3 block_tint(const Tint& tint, const Biome& biome);

class TerrainMesher {
public:
    TerrainMesher(const World& world, const Biome& biome, const GameTextures& textures,
                  MeshOptions options);

    /// `section` counts in steps of 16 blocks. Safe to call from several threads.
    SectionMesh mesh(const ivec3& section) const;

private:
    /// A model's quad with everything that does not depend on where the block stands.
    struct BakedQuad {
        ModelQuad part;
        TerrainQuad packed;
        vec3 tint;
    };
    struct BakedBlock {
        std::vector<BakedQuad> quads;
        BlockLayer layer;
    };

    BakedBlock bake(const BlockState& state, const Biome& biome,
                    const GameTextures& textures) const;
    bool is_hidden(const ivec3& cell, const ModelQuad& part) const;
    void add_fluid(SectionMesh& mesh, const ivec3& cell, const BakedBlock& fluid) const;
    void add_block(SectionMesh& mesh, const ivec3& cell) const;
    TerrainQuad place(const BakedQuad& baked, const ivec3& cell, const vec3& shift) const;

    const World& world_;
    MeshOptions options_;
    std::vector<BakedBlock> blocks_;  ///< By BlockId.
    BakedBlock water_;
};

}  // namespace shaderpack
