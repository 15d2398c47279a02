#include "renderer/scene/terrain_mesher.h"

#include <algorithm>

#include "renderer/scene/noise.h"
#include "renderer/scene/smooth_light.h"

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

vec3 unpack_position(const glm::uvec2& packed) {
    const glm::uvec3 shifts(0, 10, 20);
    const glm::uvec3 high = glm::uvec3(packed.x) >> shifts & 1023U;
    const glm::uvec3 low = glm::uvec3(packed.y) >> shifts & 1023U;
    return vec3(high << 10U | low) / position_steps - position_margin;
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

float directional_shade(std::optional<Face> face) {
    constexpr float shades[] = {0.5F, 1, 0.8F, 0.8F, 0.6F, 0.6F};
    return face ? shades[*face] : 1;
}

bool is_buried(const World& world, const ivec3& cell) {
    return std::ranges::all_of(
        face_steps, [&](const ivec3& step) { return world.traits_at(cell + step).opaque; });
}

}  // namespace

vec3 TerrainQuad::center() const {
    return (unpack_position(vertices[0].position) + unpack_position(vertices[2].position)) / 2.0F;
}

vec3 block_tint(const Tint& tint, const Biome& biome) {
    const std::uint32_t colors[] = {biome.grass, biome.foliage, biome.foliage, biome.water,
                                    tint.color};
    return hex_color(colors[static_cast<int>(tint.source)]);
}

TerrainMesher::TerrainMesher(const World& world, const Biome& biome, const GameTextures& textures,
                             MeshOptions options)
    : world_(world),
      options_(std::move(options)),
      water_(bake(parse_block_state("water"), biome, textures)) {
    for (const BlockState& state : world.palette()) blocks_.push_back(bake(state, biome, textures));
}

TerrainMesher::BakedBlock TerrainMesher::bake(const BlockState& state, const Biome& biome,
                                              const GameTextures& textures) const {
    const bool is_fluid = state.type.shape == BlockShape::Fluid;
    std::vector<ModelQuad> model = block_model(state);
    if (is_fluid) {  // The surface is seen from below too.
        model.push_back(model[Up]);
        model.back().quad = model.back().quad.reversed();
    }
    const auto entity = static_cast<std::uint32_t>((options_.block_id(state) + 1) * 2 + is_fluid);
    BakedBlock block{{}, options_.layer(state)};
    for (const ModelQuad& part : model) {
        const Quad quad = textures.in_atlas(part.quad, part.texture);
        const vec2 middle = quad.mid_uv();
        BakedQuad baked{part, {}, part.tinted ? block_tint(state.type.tint, biome) : vec3(1)};
        for (int corner = 0; corner < 4; ++corner) {
            baked.packed.vertices[corner] = {.uv = {pack_uv(quad.uvs[corner].x, middle.x),
                                                    pack_uv(quad.uvs[corner].y, middle.y)},
                                             .entity = entity,
                                             .normal = pack_frame(quad.normal(), quad.tangent()),
                                             .mid_uv = glm::round(middle * uv_steps),
                                             .mid_block = {0, 0, 0, state.type.emission}};
        }
        block.quads.push_back(std::move(baked));
    }
    return block;
}

TerrainQuad TerrainMesher::place(const BakedQuad& baked, const ivec3& cell,
                                 const vec3& shift) const {
    const ivec3 section = cell >> 4;
    const int place_in_region = (section.x & 7) << 5 | (section.z & 7) << 2 | (section.y & 3);
    const float shade = options_.old_lighting ? directional_shade(baked.part.face) : 1;
    const auto lights = light_quad(world_, cell, baked.part);
    TerrainQuad quad = baked.packed;
    for (int corner = 0; corner < 4; ++corner) {
        TerrainVertex& vertex = quad.vertices[corner];
        const vec3 in_block = baked.part.quad.positions[corner] + shift;
        const float ao =
            shade * glm::mix(1.0F, lights[corner].occlusion, options_.ambient_occlusion);
        vertex.position = pack_position(in_block + vec3(cell & 15));
        vertex.color =
            to_rgba(options_.separate_ao ? vec4(baked.tint, ao) : vec4(baked.tint * ao, 1));
        vertex.light = {glm::max(lights[corner].levels, options_.least_light), 1, place_in_region};
        vertex.mid_block = {(0.5F - in_block) * 64.0F, vertex.mid_block.w};
    }
    // Sodium splits a quad along its brighter diagonal, which keeps the shading symmetric.
    if (lights[0].occlusion + lights[2].occlusion < lights[1].occlusion + lights[3].occlusion) {
        std::rotate(quad.vertices.begin(), quad.vertices.begin() + 1, quad.vertices.end());
    }
    return quad;
}

bool TerrainMesher::is_hidden(const ivec3& cell, const ModelQuad& part) const {
    const BlockType& type = world_.state_at(cell).type;
    if (part.joins) {
        const BlockType& other = world_.state_at(cell + face_steps[*part.joins]).type;
        const bool is_wall = other.shape == BlockShape::Cube && !other.is_leaves();
        if (!is_wall && other.shape != type.shape) return true;
    }
    if (!part.flush || !part.face) return false;
    const ivec3 beside = cell + face_steps[*part.face];
    if (world_.traits_at(beside).opaque) return true;
    const bool merges =
        type.shape == BlockShape::Pane || (type.shape == BlockShape::Cube && !type.is_leaves());
    return merges && world_.id_at(beside) == world_.id_at(cell);
}

void TerrainMesher::add_fluid(SectionMesh& mesh, const ivec3& cell, const BakedBlock& fluid) const {
    const auto is_same = [&](Face face) {
        const BlockId other = world_.id_at(cell + face_steps[face]);
        return &fluid == &water_ ? world_.traits(other).fluid == Fluid::Water
                                 : other == world_.id_at(cell);
    };
    for (const BakedQuad& baked : fluid.quads) {
        const Face face = baked.part.face.value_or(Up);
        if (is_same(face) || (face != Up && world_.traits_at(cell + face_steps[face]).opaque))
            continue;
        BakedQuad fitted = baked;
        for (vec3& position : fitted.part.quad.positions) {
            if (position.y > 0 && is_same(Up)) position.y = 1;
            // Just inside the cell, so that it does not fight with a neighbour's face.
            position -= vec3(face_steps[face]) * 0.001F;
        }
        mesh[static_cast<int>(fluid.layer)].push_back(place(fitted, cell, vec3(0)));
    }
}

void TerrainMesher::add_block(SectionMesh& mesh, const ivec3& cell) const {
    const BlockId id = world_.id_at(cell);
    const BlockType& type = world_.palette()[id].type;
    const BakedBlock& block = blocks_[id];
    if (world_.traits(id).fluid == Fluid::Water) add_fluid(mesh, cell, water_);
    if (type.shape == BlockShape::Fluid) {
        if (world_.traits(id).fluid != Fluid::Water) add_fluid(mesh, cell, block);
        return;
    }
    vec3 shift(0);
    if (type.shape == BlockShape::Cross && world_.traits(id).fluid == Fluid::None &&
        type.emission == 0) {
        shift = vec3(random_at(cell.x, 0, cell.z, 1) - 0.5F, 0,
                     random_at(cell.x, 0, cell.z, 2) - 0.5F) /
                2.0F;
    }
    for (const BakedQuad& baked : block.quads) {
        if (is_hidden(cell, baked.part)) continue;
        // An overlay needs the alpha test, and has to come after the face beneath it.
        const bool is_overlay = !type.overlay.empty() && baked.part.texture == type.overlay;
        mesh[static_cast<int>(is_overlay ? BlockLayer::Cutout : block.layer)].push_back(
            place(baked, cell, shift));
    }
}

SectionMesh TerrainMesher::mesh(const ivec3& section) const {
    SectionMesh mesh;
    for_each_cell(section * 16, section * 16 + 15, [&](const ivec3& cell) {
        const BlockId id = world_.id_at(cell);
        if (id != 0 && !(world_.traits(id).opaque && is_buried(world_, cell)))
            add_block(mesh, cell);
    });
    return mesh;
}

}  // namespace shaderpack
