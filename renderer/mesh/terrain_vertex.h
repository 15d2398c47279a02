#pragma once

#include <glm/ext/vector_int4_sized.hpp>
#include <glm/ext/vector_uint2_sized.hpp>

#include "renderer/image/image.h"
#include "renderer/scene/quad.h"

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

    /// From the section's corner.
    vec3 point() const;
};

struct TerrainQuad {
    std::array<TerrainVertex, 4> vertices;

    /// From the section's corner.
    vec3 center() const { return (vertices[0].point() + vertices[2].point()) / 2.0F; }
};

/// A quad of the block at a section's corner, with UVs in the atlas. It has no colour or light yet.
TerrainQuad pack_quad(const Quad& quad, int block_id, bool is_fluid, int emission);

/// Puts a vertex elsewhere about the block at a section's corner.
void set_point(TerrainVertex& vertex, const vec3& point);

/// What to add to `position.x` to move a vertex from there to the block at `cell`.
inline std::uint32_t position_step(const ivec3& cell) {
    return static_cast<std::uint32_t>(cell.x << 5 | cell.y << 15 | cell.z << 25);
}

/// The quads of 16x16x16 blocks, by BlockLayer.
using SectionMesh = std::array<std::vector<TerrainQuad>, 3>;

/// Sodium draws 8x4x8 sections as a region: the first block of the one that holds `section`.
inline ivec3 region_origin(const ivec3& section) {
    return (section & ~ivec3(7, 3, 7)) * 16;
}

}  // namespace shaderpack
