#include "renderer/mesh/terrain_mesher.h"

#include <bit>
#include <cstring>

#include "renderer/mesh/biome_blend.h"
#include "renderer/mesh/fluid_faces.h"
#include "renderer/mesh/placement.h"
#include "renderer/mesh/smooth_light.h"
#include "renderer/scene/noise.h"

namespace shaderpack {
namespace {

class SectionMesher {
public:
    SectionMesher(const World& world, const BakedWorld& baked, const ivec3& section,
                  SectionMesh& mesh)
        : baked_(baked),
          origin_(section * 16),
          around_(world, section),
          light_(around_, baked),
          blend_(world, section, baked.biome_colors),
          place_in_region_((section.x & 7) << 5 | (section.z & 7) << 2 | (section.y & 3)),
          mesh_(mesh) {}

    void add_blocks() {
        const std::uint8_t* bits = baked_.cells.data();
        for (std::size_t at = 0; at < bits_.size(); ++at) bits_[at] = bits[around_.blocks[at]];
        for (int run = 0; run < section_cells; run += 8) {
            const ivec3 first(run & 15, run >> 8, run >> 4 & 15);
            for (std::uint64_t shown = shown_of_eight(Surroundings::index(first)); shown != 0;
                 shown &= shown - 1) {
                cell_ = first + ivec3(std::countr_zero(shown) / 8, 0, 0);
                add_block();
            }
        }
    }

private:
    /// The lowest bit of each byte says whether that cell of a row may have anything to draw. Most
    /// are air, or are buried in rock or water.
    std::uint64_t shown_of_eight(int index) const {
        const auto row = [&](int step) {
            std::uint64_t bytes = 0;
            std::memcpy(&bytes, &bits_[index + step], sizeof bytes);
            return bytes;
        };
        const std::uint64_t own = row(0);
        const std::uint64_t above = row(Surroundings::steps[Up]);
        std::uint64_t all = above;
        for (const Face face : {Down, North, South, West, East})
            all &= row(Surroundings::steps[face]);
        const auto bit = [](std::uint64_t bytes, std::uint8_t which) {
            return bytes >> std::countr_zero(which);
        };
        using namespace cell_bits;
        return (bit(own, has_open_quads) | (bit(own, has_quads) & ~bit(all, opaque)) |
                (bit(own, water) & ~(bit(all, closed_to_water) & bit(above, water))) |
                (bit(own, lava) & ~(bit(all, closed_to_lava) & bit(above, lava)))) &
               0x0101010101010101U;
    }

    void add_block() {
        index_ = Surroundings::index(cell_);
        sides_known_ = 0;
        const BakedBlock& block = baked_.blocks[around_.blocks[index_]];
        if (block.borrows_light) borrow_light();
        if (block.fluid)
            add_fluid_faces(around_, baked_, index_,
                            [this](const BakedQuad& quad) { add_quad(quad); });
        if (block.quads.empty()) return;

        for (const Face face : all_faces) {
            const int beside = index_ + Surroundings::steps[face];
            if ((bits_[beside] & cell_bits::opaque) != 0) {
                open_[face] = 0;
            } else {
                const BakedBlock& other = baked_.blocks[around_.blocks[beside]];
                open_[face] =
                    block.kin != 0 && block.kin == other.kin ? 0 : ~other.covers[face ^ 1U];
            }
        }
        if (block.parts.empty()) return add_quads(block, block.quads);
        std::int64_t seed = position_seed(origin_ + cell_);
        if (block.is_multipart) seed = JavaRandom(seed).next_long();
        for (const auto& choices : block.parts) {
            const std::int64_t roll = JavaRandom(seed).below(choices.back().weight_so_far);
            const auto& choice =
                *std::ranges::upper_bound(choices, roll, {}, &BakedBlock::Choice::weight_so_far);
            add_quads(block, std::span(block.quads).subspan(choice.first, choice.count));
        }
    }

    void borrow_light() {
        Light& own = around_.light[index_];
        if (own != Light{}) return;
        for (const int step : Surroundings::steps) {
            const Light beside = around_.light[index_ + step];
            own.block = std::max<int>(own.block, beside.block - 1);
            own.sky = std::max<int>(own.sky, beside.sky - 1);
        }
    }

    vec3 offset_of(const BakedBlock& block) const {
        const ivec3 place = origin_ + cell_;
        if (block.offset == BakedBlock::Offset::Games) return plant_offset(place, block.facts);
        return (vec3(random_at(place.x, 0, place.z, 1), 0.5F, random_at(place.x, 0, place.z, 2)) -
                0.5F) /
               2.0F;
    }

    void add_quads(const BakedBlock& block, std::span<const BakedQuad> quads) {
        const bool is_moved = block.offset != BakedBlock::Offset::None;
        const vec3 offset = is_moved ? offset_of(block) : vec3(0);
        for (const BakedQuad& quad : quads) {
            if (quad.footprint == 0 || (quad.footprint & open_[quad.hidden_by]) != 0)
                add_quad(quad, is_moved ? &offset : nullptr);
        }
    }

    const SideLight& side_light(Face face, bool ahead) {
        const int which = face * 2 + (ahead ? 1 : 0);
        if ((sides_known_ >> which & 1U) == 0) sides_[which] = light_.side(index_, face, ahead);
        sides_known_ |= 1U << which;
        return sides_[which];
    }

    /// Block light, sky light and shading cells. A face within the block lies between the light of
    /// its own layer of cells and that of the next.
    vec3 light_at(const vec3& point, const BakedQuad& quad) {
        const vec3 place = glm::clamp(side_coordinates(point, quad.face), 0.0F, 1.0F);
        const float depth = quad.lighting == BakedQuad::Lighting::OwnLayer ? 1 : place.z;
        vec3 light(0);
        if (depth < 1) light += (1 - depth) * light_between(side_light(quad.face, true), place);
        if (depth > 0) light += depth * light_between(side_light(quad.face, false), place);
        return light;
    }

    void add_quad(const BakedQuad& baked, const vec3* offset = nullptr) {
        using enum BakedQuad::Lighting;
        SideLight lights;
        std::array<float, 4> shading{};
        if (baked.lighting == WholeSide) {
            const SideLight& side = side_light(baked.face, true);
            for (int corner = 0; corner < 4; ++corner) {
                lights[corner] =
                    side[baked.side_corners[corner]] & (baked.is_occluded ? ~0U : 0xFFFFU);
                shading[corner] = static_cast<float>(lights[corner] >> 16U);
            }
        } else if (baked.lighting > WholeSide) {
            for (int corner = 0; corner < 4; ++corner) {
                const vec3 light = light_at(baked.points[corner], baked);
                lights[corner] =
                    static_cast<int>(light.x + 0.01F) | static_cast<int>(light.y + 0.01F) << 8;
                shading[corner] = light.z;
            }
        } else {
            lights.fill(light_.flat(index_, baked.lighting == CellAhead
                                                ? index_ + Surroundings::steps[baked.face]
                                                : index_));
        }

        auto& vertices = mesh_[static_cast<int>(baked.layer)].emplace_back(baked.packed).vertices;
        const std::uint32_t least = std::max(baked.least_light, baked_.least_light);
        for (int corner = 0; corner < 4; ++corner) {
            TerrainVertex& vertex = vertices[corner];
            if (offset != nullptr) set_point(vertex, baked.points[corner] + *offset);
            vertex.position.x += position_step(cell_);
            vertex.light = {std::max(lights[corner] & 255U, least),
                            std::max(lights[corner] >> 8U & 255U, least), 1, place_in_region_};
        }
        if (baked.is_plain && baked.lighting <= WholeSide) {
            for (int corner = 0; corner < 4; ++corner)
                vertices[corner].color =
                    baked_.plain_colors[baked.shaded_as][lights[corner] >> 16U];
        } else {
            const std::array<vec3, 4> tints =
                baked.tint_source == Tint::Source::Fixed
                    ? std::array{baked.color, baked.color, baked.color, baked.color}
                    : blend_.tints(baked.tint_source, cell_, baked.points);
            for (int corner = 0; corner < 4; ++corner)
                vertices[corner].color =
                    baked_.vertex_color(tints[corner], baked.shaded_as, shading[corner]);
        }
        // Splitting a quad along its brighter diagonal keeps the shading symmetric.
        if (shading[0] + shading[2] > shading[1] + shading[3] + 0.001F)
            vertices = {vertices[1], vertices[2], vertices[3], vertices[0]};
    }

    const BakedWorld& baked_;
    ivec3 origin_;
    Surroundings around_;
    SmoothLight light_;
    BiomeBlend blend_;
    int place_in_region_;
    SectionMesh& mesh_;
    std::array<std::uint8_t, std::tuple_size_v<decltype(Surroundings::blocks)>> bits_;

    // Of the block in hand.
    ivec3 cell_{0};
    int index_ = 0;
    std::array<SideMask, 6> open_{};  ///< What its neighbours leave uncovered.
    std::array<SideLight, 12> sides_{};
    unsigned sides_known_ = 0;
};

}  // namespace

TerrainMesher::TerrainMesher(const World& world, BlockLooks& looks, const MeshOptions& options)
    : world_(world), looks_(looks) {
    update(options);
}

bool TerrainMesher::update(const MeshOptions& options) {
    const std::vector<const BlockLook*>& looks = looks_.of_palette();
    const bool is_stale =
        std::exchange(atlas_size_, looks_.atlas().size()) != looks_.atlas().size();
    if (is_stale) baked_.start(options, looks_.atlas());
    for (std::size_t id = baked_.blocks.size(); id < looks.size(); ++id)
        baked_.add(world_.palette()[id], *looks[id], options);
    for (std::size_t id = baked_.biome_colors.size(); id < world_.biomes().size(); ++id)
        baked_.biome_colors.push_back(looks_.colors_of(world_.biomes()[id]));
    return is_stale;
}

SectionMesh TerrainMesher::mesh(const ivec3& section) const {
    // The quads gather where there is room already, and are then copied once, to their exact size.
    thread_local SectionMesh gathered;
    for (auto& layer : gathered) layer.clear();
    SectionMesher(world_, baked_, section, gathered).add_blocks();
    return gathered;
}

}  // namespace shaderpack
