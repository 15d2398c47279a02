#include "renderer/mesh/terrain_vertex.h"

namespace shaderpack {
namespace {

// Positions cover -8 to 24 from the section's corner.
constexpr float position_steps = 1 << 15;
constexpr float position_margin = 8;
constexpr float uv_steps = 1 << 15;

glm::uvec2 pack_position(const vec3& position) {
    const glm::uvec3 steps((position + position_margin) * position_steps);
    const auto interleave = [](const glm::uvec3& bits) {
        return bits.x | bits.y << 10U | bits.z << 20U;
    };
    return {interleave(steps >> 10U), interleave(steps & 1023U)};
}

/// One step towards the middle, which the shader all but takes back: no UV leaves its sprite.
std::uint16_t pack_uv(float uv, float middle) {
    const auto steps = static_cast<int>(std::floor(uv * uv_steps));
    return uv < middle ? steps + 1 : (steps - 1) | 0x8000;
}

vec2 octahedral(vec3 direction) {
    direction /= std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    vec2 folded(direction);
    if (direction.z < 0) {
        const vec2 signs(direction.x >= 0 ? 1 : -1, direction.y >= 0 ? 1 : -1);
        folded = (1.0F - glm::abs(vec2(direction.y, direction.x))) * signs;
    }
    return folded * 0.5F + 0.5F;
}

/// The tangent's second number also holds the handedness, as its side of one half. Sixteen bits
/// keep the axes true, which packs test for.
glm::u16vec4 pack_frame(const vec3& normal, const vec4& tangent) {
    vec2 along = octahedral(tangent);
    along.y = std::max(along.y, 1.0F / 32767) * 0.5F + 0.5F;
    if (tangent.w < 0) along.y = 1 - along.y;
    return glm::round(vec4(octahedral(normal), along) * 65535.0F);
}

}  // namespace

vec3 TerrainVertex::point() const {
    const glm::uvec3 shifts(0, 10, 20);
    const glm::uvec3 high = glm::uvec3(position.x) >> shifts & 1023U;
    const glm::uvec3 low = glm::uvec3(position.y) >> shifts & 1023U;
    return vec3(high << 10U | low) / position_steps - position_margin;
}

void set_point(TerrainVertex& vertex, const vec3& point) {
    const vec3 within = glm::clamp(point, -position_margin, position_margin);
    vertex.position = pack_position(within);
    vertex.mid_block = {ivec3((0.5F - within) * 64.0F), vertex.mid_block.w};
}

TerrainQuad pack_quad(const Quad& quad, int block_id, bool is_fluid, int emission) {
    const vec2 middle = quad.mid_uv();
    const TerrainVertex common{
        .entity = (static_cast<std::uint32_t>(block_id) + 1) * 2 + (is_fluid ? 1 : 0),
        .normal = quad.has_area() ? pack_frame(quad.normal(), quad.tangent()) : glm::u16vec4(0),
        .mid_uv = glm::round(middle * uv_steps),
        .mid_block = {0, 0, 0, emission}};
    TerrainQuad packed;
    for (int corner = 0; corner < 4; ++corner) {
        TerrainVertex& vertex = packed.vertices[corner] = common;
        vertex.uv = {pack_uv(quad.uvs[corner].x, middle.x), pack_uv(quad.uvs[corner].y, middle.y)};
        set_point(vertex, quad.positions[corner]);
    }
    return packed;
}

}  // namespace shaderpack
