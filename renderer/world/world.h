#pragma once

#include <optional>
#include <utility>

#include "compiler/game/biomes.h"
#include "renderer/world/chunk.h"

namespace shaderpack {

/// Blocks, biomes and light at the game's own coordinates, from a save or a built-in scene. It has
/// room for a rectangle of chunks, outside which the nearest cell repeats, so no face is drawn at
/// its sides. A chunk that is missing within it is open air.
///
/// Reading is safe on many threads while none writes. To read every cell of a section, take its
/// `Surroundings`.
class World {
public:
    /// With no room for chunks yet. `biome` becomes BiomeId 0.
    World(const Biome& biome, bool has_sky, BlockTable blocks = BlockTable());

    bool has_sky() const { return has_sky_; }

    BlockId id_of(const BlockState& state) { return blocks_.id_of(state); }
    BlockId id_of(std::string_view text) { return id_of(parse_block_state(text)); }
    /// By BlockId. Like `biomes`, it grows as chunks arrive.
    const std::vector<BlockState>& palette() const { return blocks_.states(); }
    const BlockTraits& traits(BlockId id) const { return blocks_.traits()[id]; }

    BiomeId id_of(const Biome& biome);
    const std::vector<Biome>& biomes() const { return biomes_; }

    /// The corners of the rectangle, in chunks along x and z. Both are included.
    const ivec2& first_chunk() const { return first_; }
    const ivec2& last_chunk() const { return last_; }
    /// Keeps the chunks that are in both the old rectangle and the new.
    void move_to(const ivec2& first, const ivec2& last);

    /// Null outside the rectangle, and where the chunk is missing.
    const Chunk* chunk(const ivec2& place) const;
    Chunk* chunk(const ivec2& place) {
        return const_cast<Chunk*>(std::as_const(*this).chunk(place));
    }
    /// The place must be within the rectangle. An empty chunk says that there is none.
    void put(const ivec2& place, Chunk chunk);
    /// Whether the place is within the rectangle, and nothing has been put there yet.
    bool awaits(const ivec2& place) const { return has_room_for(place) && !chunks_[slot(place)]; }
    /// Changes whenever chunks come or go.
    std::size_t revision() const { return revision_; }
    /// The places of the chunks that it has.
    std::vector<ivec2> chunk_places() const;

    /// `index` counts in steps of 16 blocks. Null if there is no such section.
    const Section* section(const ivec3& index) const;
    bool contains(const ivec3& cell) const { return section(cell >> 4) != nullptr; }

    /// The section that answers for a cell, and the cell's index there.
    std::pair<const Section&, int> locate(ivec3 cell) const;

    BlockId id_at(const ivec3& cell) const;
    const BlockState& state_at(const ivec3& cell) const { return palette()[id_at(cell)]; }
    const BlockTraits& traits_at(const ivec3& cell) const { return traits(id_at(cell)); }
    Light light_at(const ivec3& cell) const;
    BiomeId biome_id_at(const ivec3& cell) const;
    const Biome& biome_at(const ivec3& cell) const { return biomes_[biome_id_at(cell)]; }

    /// The lowest level of a column that has nothing above it to dim the sky.
    int open_sky_level(int x, int z) const;
    /// Likewise, to stop the rain.
    int rain_level(int x, int z) const;

    /// Cells that it does not contain are left out. The light stays as it was.
    void set(const ivec3& cell, BlockId id) { set_column(cell.x, cell.z, cell.y, cell.y, id); }
    void set_column(int x, int z, int bottom, int top, BlockId id);

private:
    std::size_t slot(const ivec2& place) const {
        return static_cast<std::size_t>(place.y - first_.y) * (last_.x - first_.x + 1) +
               (place.x - first_.x);
    }
    bool has_room_for(const ivec2& place) const {
        return place.x >= first_.x && place.x <= last_.x && place.y >= first_.y &&
               place.y <= last_.y;
    }
    /// The level above the highest block for which `stops(above, block)` holds.
    template <typename Stops>
    int level_above(int x, int z, Stops stops) const;
    const Chunk* nearest_chunk(int& x, int& z) const;

    bool has_sky_;
    BlockTable blocks_;
    std::vector<Biome> biomes_;
    ivec2 first_{0}, last_{-1};
    std::vector<std::optional<Chunk>> chunks_;
    std::size_t revision_ = 0;
    Section open_air_;
};

/// Steps to the six neighbours, in the game's order: down, up, north, south, west, east.
inline constexpr ivec3 face_steps[] = {{0, -1, 0}, {0, 1, 0},  {0, 0, -1},
                                       {0, 0, 1},  {-1, 0, 0}, {1, 0, 0}};
enum Face : std::uint8_t { Down, Up, North, South, West, East };

/// Whether the shapes of a block and of its neighbour across `face` leave light no way through.
inline bool is_sealed(const BlockTraits& block, int face, const BlockTraits& neighbour) {
    return (block.covers[face] | neighbour.covers[face ^ 1]) == 15;
}

inline ivec3 cell_of(const dvec3& position) {
    return glm::floor(position);
}

inline ivec2 chunk_of(const ivec3& cell) {
    return {cell.x >> 4, cell.z >> 4};
}

/// Calls `visit(place)` for every place from `first` to `last`, both included.
template <typename Visit>
void for_each_place(const ivec2& first, const ivec2& last, Visit visit) {
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) visit(ivec2(x, z));
    }
}

}  // namespace shaderpack
