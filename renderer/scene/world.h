#pragma once

#include <vector>

#include "renderer/scene/blocks.h"
#include "renderer/scene/math.h"

namespace shaderpack {

/// An index into a world's palette. 0 is air.
using BlockId = std::uint16_t;

/// What the inner loops of lighting and meshing need to know about a block.
struct BlockTraits {
    bool opaque = false;
    bool shades = false;  ///< Darkens the corners beside it.
    bool holds_water = false;
    bool dims_sky = false;     ///< Sky light does not fall straight through it.
    bool passes_light = true;  ///< Slabs and stairs are lit but hand nothing on.
};

/// Light levels, from 0 to 15.
struct Light {
    std::uint8_t block : 4;
    std::uint8_t sky : 4;
};

/// A box of blocks with their light. Outside the box the nearest cell repeats, so no face is
/// drawn at its sides or bottom.
class World {
public:
    /// Both corners are included. All cells start as dark air.
    World(const ivec3& low, const ivec3& high);

    const ivec3& low() const { return low_; }
    const ivec3& high() const { return high_; }
    bool contains(const ivec3& cell) const { return glm::clamp(cell, low_, high_) == cell; }

    /// Adds the state to the palette if it is new.
    BlockId id_of(const BlockState& state);
    BlockId id_of(std::string_view text) { return id_of(parse_block_state(text)); }
    const std::vector<BlockState>& palette() const { return palette_; }
    const BlockTraits& traits(BlockId id) const { return traits_[id]; }

    BlockId id_at(const ivec3& cell) const { return blocks_[index(cell)]; }
    const BlockState& state_at(const ivec3& cell) const { return palette_[id_at(cell)]; }
    const BlockTraits& traits_at(const ivec3& cell) const { return traits_[id_at(cell)]; }
    Light light_at(const ivec3& cell) const { return light_[index(cell)]; }

    /// Cells outside the box are left out.
    void set(const ivec3& cell, BlockId id) {
        if (contains(cell)) blocks_[index(cell)] = id;
    }
    void set_column(int x, int z, int bottom, int top, BlockId id);

    /// Floods block light, and sky light if there is a sky, by the game's rules.
    void compute_light(bool has_sky);

    /// The lowest level of a column that has nothing above it to dim the sky. Needs the light.
    int open_sky_level(int x, int z) const { return open_sky_[column(x, z)]; }

private:
    std::size_t column(int x, int z) const {
        return static_cast<std::size_t>(glm::clamp(x, low_.x, high_.x) - low_.x) * size_.z +
               (glm::clamp(z, low_.z, high_.z) - low_.z);
    }
    std::size_t index(const ivec3& cell) const {
        return column(cell.x, cell.z) * size_.y + (glm::clamp(cell.y, low_.y, high_.y) - low_.y);
    }

    std::vector<ivec3> pour_sky_light();
    void spread_light(std::vector<ivec3> sources, bool sky);

    ivec3 low_, high_, size_;
    std::vector<BlockState> palette_;
    std::vector<BlockTraits> traits_;
    std::vector<BlockId> blocks_;
    std::vector<Light> light_;
    std::vector<int> open_sky_;
};

/// Steps to the six neighbours, in the game's order: down, up, north, south, west, east.
inline constexpr ivec3 face_steps[] = {{0, -1, 0}, {0, 1, 0},  {0, 0, -1},
                                       {0, 0, 1},  {-1, 0, 0}, {1, 0, 0}};
enum Face : std::uint8_t { Down, Up, North, South, West, East };

inline ivec3 cell_of(const dvec3& position) {
    return glm::floor(position);
}

}  // namespace shaderpack
