#pragma once

#include <algorithm>
#include <memory>

#include "renderer/scene/math.h"
#include "renderer/world/block_table.h"

namespace shaderpack {

/// An index into a world's list of biomes.
using BiomeId = std::uint16_t;

/// Light levels, from 0 to 15.
struct Light {
    std::uint8_t block : 4;
    std::uint8_t sky : 4;

    bool operator==(const Light&) const = default;
};

inline constexpr int section_cells = 16 * 16 * 16;

/// Where a cell is within its section, in the game's order.
inline int cell_index(const ivec3& cell) {
    return (cell.y & 15) << 8 | (cell.z & 15) << 4 | (cell.x & 15);
}

/// A value for each cell of a section. Most sections have one value throughout, and no array.
template <typename Value>
class Cells {
public:
    explicit Cells(Value everywhere = {}) : uniform_(everywhere) {}

    Value operator[](int index) const { return values_ ? values_[index] : uniform_; }
    /// Null if every cell has the value of the first.
    const Value* data() const { return values_.get(); }

    /// The array, which is made if there was none.
    Value* edit() {
        if (!values_) std::fill_n(overwrite(), section_cells, uniform_);
        return values_.get();
    }
    /// A new array, all of which the caller must write.
    Value* overwrite() {
        values_ = std::make_unique_for_overwrite<Value[]>(section_cells);
        return values_.get();
    }

private:
    std::unique_ptr<Value[]> values_;
    Value uniform_;
};

/// 16x16x16 blocks.
struct Section {
    Cells<BlockId> blocks;
    Cells<Light> light;
    std::array<BiomeId, 64> biomes{};  ///< For each 4x4x4 blocks, in the order of the cells.

    BiomeId biome_at(int index) const {
        return biomes[(index >> 10) << 4 | (index >> 6 & 3) << 2 | (index >> 2 & 3)];
    }
    bool is_air() const { return blocks.data() == nullptr && blocks[0] == 0; }
};

/// A column of sections. Above and below them the nearest cell repeats.
struct Chunk {
    int bottom = 0;                 ///< The first section's height, in sections.
    std::vector<Section> sections;  ///< Empty where the world has no chunk.
    bool is_lit = false;
    bool has_computed_light = false;

    int lowest_level() const { return bottom * 16; }
    int highest_level() const { return (bottom + static_cast<int>(sections.size())) * 16 - 1; }

    /// The level must be within the chunk.
    Section& section_at(int level) { return sections[(level >> 4) - bottom]; }
    const Section& section_at(int level) const { return sections[(level >> 4) - bottom]; }
};

}  // namespace shaderpack
