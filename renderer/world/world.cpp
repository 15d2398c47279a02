#include "renderer/world/world.h"

#include <limits>

#include "compiler/source/failure.h"

namespace shaderpack {

World::World(const Biome& biome, bool has_sky, BlockTable blocks)
    : has_sky_(has_sky), blocks_(std::move(blocks)), biomes_{biome} {
    if (has_sky) open_air_.light = Cells<Light>({0, 15});
}

BiomeId World::id_of(const Biome& biome) {
    const auto index = std::ranges::find(biomes_, biome.name, &Biome::name) - biomes_.begin();
    if (index == std::ssize(biomes_)) {
        constexpr int most = 4096;
        if (index == most) throw Failure("a world can hold {} different biomes", most);
        biomes_.push_back(biome);
    }
    return static_cast<BiomeId>(index);
}

void World::move_to(const ivec2& first, const ivec2& last) {
    std::vector<std::optional<Chunk>> moved;
    for_each_place(first, last, [&](const ivec2& place) {
        moved.push_back(has_room_for(place) ? std::move(chunks_[slot(place)]) : std::nullopt);
    });
    chunks_ = std::move(moved);
    first_ = first;
    last_ = last;
    ++revision_;
}

void World::put(const ivec2& place, Chunk added) {
    // Light that was computed beside it lacks what comes from this one.
    for (const Face face : {North, South, West, East}) {
        Chunk* beside = chunk(place + ivec2(face_steps[face].x, face_steps[face].z));
        if (added.is_lit && beside != nullptr && beside->has_computed_light) beside->is_lit = false;
    }
    chunks_[slot(place)] = std::move(added);
    ++revision_;
}

const Chunk* World::chunk(const ivec2& place) const {
    if (!has_room_for(place)) return nullptr;
    const std::optional<Chunk>& found = chunks_[slot(place)];
    return found && !found->sections.empty() ? &*found : nullptr;
}

std::vector<ivec2> World::chunk_places() const {
    std::vector<ivec2> places;
    for_each_place(first_, last_, [&](const ivec2& place) {
        if (chunk(place) != nullptr) places.push_back(place);
    });
    return places;
}

const Section* World::section(const ivec3& index) const {
    const Chunk* column = chunk({index.x, index.z});
    if (column == nullptr) return nullptr;
    const auto height = static_cast<std::size_t>(index.y - column->bottom);
    return height < column->sections.size() ? &column->sections[height] : nullptr;
}

/// Moves a column into the rectangle.
const Chunk* World::nearest_chunk(int& x, int& z) const {
    x = std::min(std::max(x, first_.x * 16), last_.x * 16 + 15);
    z = std::min(std::max(z, first_.y * 16), last_.y * 16 + 15);
    return chunk({x >> 4, z >> 4});
}

std::pair<const Section&, int> World::locate(ivec3 cell) const {
    const Chunk* column = nearest_chunk(cell.x, cell.z);
    if (column == nullptr) return {open_air_, cell_index(cell)};
    cell.y = std::clamp(cell.y, column->lowest_level(), column->highest_level());
    return {column->section_at(cell.y), cell_index(cell)};
}

BlockId World::id_at(const ivec3& cell) const {
    const auto [found, index] = locate(cell);
    return found.blocks[index];
}

Light World::light_at(const ivec3& cell) const {
    const auto [found, index] = locate(cell);
    return found.light[index];
}

BiomeId World::biome_id_at(const ivec3& cell) const {
    const auto [found, index] = locate(cell);
    return found.biome_at(index);
}

template <typename Stops>
int World::level_above(int x, int z, Stops stops) const {
    const Chunk* column = nearest_chunk(x, z);
    if (column == nullptr) return std::numeric_limits<std::int16_t>::min();
    int level = column->highest_level();
    while (level >= column->lowest_level() && column->section_at(level).is_air()) level -= 16;
    for (BlockId above = 0; level >= column->lowest_level(); --level) {
        const BlockId id = column->section_at(level).blocks[cell_index({x, level, z})];
        if (stops(traits(above), traits(id))) break;
        above = id;
    }
    return level + 1;
}

int World::open_sky_level(int x, int z) const {
    return level_above(x, z, [](const BlockTraits& above, const BlockTraits& block) {
        return block.opacity > 0 || is_sealed(above, Down, block);
    });
}

int World::rain_level(int x, int z) const {
    return level_above(x, z, [](const BlockTraits&, const BlockTraits& block) {
        return block.is_solid || block.fluid != Fluid::None;
    });
}

void World::set_column(int x, int z, int bottom, int top, BlockId id) {
    Chunk* column = chunk({x >> 4, z >> 4});
    if (column == nullptr) return;
    top = std::min(top, column->highest_level());
    for (int level = std::max(bottom, column->lowest_level()); level <= top;) {
        const int count = std::min(top, level | 15) - level + 1;
        BlockId* cells = column->section_at(level).blocks.edit() + cell_index({x, level, z});
        for (int step = 0; step < count; ++step) cells[step << 8] = id;
        level += count;
    }
}

}  // namespace shaderpack
