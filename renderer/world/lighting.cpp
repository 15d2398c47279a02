#include "renderer/world/lighting.h"

#include "compiler/source/parallel.h"

namespace shaderpack {
namespace {

/// Starts a chunk's light anew: full under the open sky, and dark elsewhere.
void pour_sky_light(World& world, const ivec2& place) {
    Chunk& chunk = *world.chunk(place);
    std::array<int, 256> open;
    for (int column = 0; column < 256; ++column) {
        open[column] = world.has_sky() ? world.open_sky_level(place.x * 16 + (column & 15),
                                                              place.y * 16 + (column >> 4))
                                       : chunk.highest_level() + 1;
    }
    const auto [lowest, highest] = std::ranges::minmax(open);
    constexpr Light dark{0, 0};
    constexpr Light daylight{0, 15};
    for (int base = chunk.lowest_level(); base < chunk.highest_level(); base += 16) {
        Cells<Light>& light = chunk.section_at(base).light;
        light = Cells<Light>(base >= highest ? daylight : dark);
        if (base >= highest || base + 15 < lowest) continue;
        Light* cells = light.overwrite();
        for (int index = 0; index < section_cells; ++index)
            cells[index] = base + (index >> 8) >= open[index & 255] ? daylight : dark;
    }
}

/// Spreads one kind of light from a chunk's sources, and from the edges of the lit chunks beside
/// it. None goes further than the eight chunks around, from whose corner the cells here count.
template <bool Sky>
class Flood {
public:
    Flood(World& world, const ivec2& place) : world_(world), corner_((place - 1) * 16) {
        for (int slot = 0; slot < 9; ++slot)
            chunks_[slot] = world.chunk(place + ivec2(slot % 3, slot / 3) - 1);
    }

    void run() {
        Sky ? add_edges_of_shade() : add_lamps();
        for (const Face face : {North, South, West, East}) add_lit_edge(face);
        // With the brightest first, each cell is written about once.
        for (int level = 15; level > 1; --level) {
            for (const ivec3& cell : waiting_[level]) spread(cell, level);
        }
    }

private:
    static int level_of(Light light) { return Sky ? light.sky : light.block; }

    Section* section_at(const ivec3& cell) const {
        Chunk* chunk = chunks_[(cell.z >> 4) * 3 + (cell.x >> 4)];
        if (chunk == nullptr) return nullptr;
        const auto height = static_cast<std::size_t>((cell.y >> 4) - chunk->bottom);
        return height < chunk->sections.size() ? &chunk->sections[height] : nullptr;
    }

    void raise(Section& section, const ivec3& cell, int level) {
        Light& light = section.light.edit()[cell_index(cell)];
        (Sky ? light.sky : light.block) = level;
        waiting_[level].push_back(cell);
    }

    void spread(const ivec3& cell, int level) {
        const BlockTraits& from = world_.traits(section_at(cell)->blocks[cell_index(cell)]);
        for (int face = 0; face < 6; ++face) {
            const ivec3& step = face_steps[face];
            const ivec3 next(cell.x + step.x, cell.y + step.y, cell.z + step.z);
            Section* section = section_at(next);
            if (section == nullptr) continue;
            const int index = cell_index(next);
            const int present = level_of(section->light[index]);
            if (present >= level - 1) continue;
            const BlockTraits& to = world_.traits(section->blocks[index]);
            const int arriving = level - std::max<int>(to.opacity, 1);
            if (arriving > present && !is_sealed(from, face, to)) raise(*section, next, arriving);
        }
    }

    void add_lamps() {
        for (int base = own().lowest_level(); base < own().highest_level(); base += 16) {
            Section& section = own().section_at(base);
            if (section.blocks.data() == nullptr && world_.traits(section.blocks[0]).emission == 0)
                continue;
            const BlockId* ids = section.blocks.edit();
            const BlockTraits* traits = &world_.traits(0);
            for (int index = 0; index < section_cells; ++index) {
                const int emission = traits[ids[index]].emission;
                if (emission > 0 && emission > section.light[index].block) {
                    raise(section, {16 + (index & 15), base + (index >> 8), 16 + (index >> 4 & 15)},
                          emission);
                }
            }
        }
    }

    /// The cells under the open sky that have a shaded one beside or below them.
    void add_edges_of_shade() {
        int open[18][18];
        for_each_place(ivec2(0), ivec2(17), [&](const ivec2& at) {
            open[at.x][at.y] = world_.open_sky_level(corner_.x + 15 + at.x, corner_.y + 15 + at.y);
        });
        for_each_place(ivec2(1), ivec2(16), [&](const ivec2& at) {
            const int top =
                std::max({open[at.x][at.y] + 1, open[at.x - 1][at.y], open[at.x + 1][at.y],
                          open[at.x][at.y - 1], open[at.x][at.y + 1]});
            for (int y = open[at.x][at.y]; y < top && y <= own().highest_level(); ++y)
                waiting_[15].emplace_back(15 + at.x, y, 15 + at.y);
        });
    }

    void add_lit_edge(Face face) {
        const ivec3& step = face_steps[face];
        const Chunk* beside = chunks_[4 + step.z * 3 + step.x];
        if (beside == nullptr || !beside->is_lit) return;
        const int edge = step.x + step.z < 0 ? 15 : 32;
        for (int y = beside->lowest_level(); y <= beside->highest_level(); ++y) {
            const Section* inner = section_at({16, y, 16});
            const Cells<Light>& light = beside->section_at(y).light;
            if (inner == nullptr) continue;
            if (light.data() == nullptr && inner->light.data() == nullptr &&
                level_of(light[0]) <= level_of(inner->light[0]))
                continue;
            for (int along = 16; along < 32; ++along) {
                const ivec3 cell = step.x == 0 ? ivec3(along, y, edge) : ivec3(edge, y, along);
                const int level = level_of(light[cell_index(cell)]);
                if (level > level_of(inner->light[cell_index(cell - step)]) + 1)
                    waiting_[level].push_back(cell);
            }
        }
    }

    Chunk& own() const { return *chunks_[4]; }

    World& world_;
    ivec2 corner_;
    std::array<Chunk*, 9> chunks_;
    std::array<std::vector<ivec3>, 16> waiting_;  ///< By level.
};

}  // namespace

void light_world(World& world) {
    std::vector<ivec2> unlit = world.chunk_places();
    std::erase_if(unlit, [&](const ivec2& place) { return world.chunk(place)->is_lit; });
    parallel_for(unlit.size(), 0,
                 [&](std::size_t item, unsigned) { pour_sky_light(world, unlit[item]); });
    // Chunks that are three apart touch none of the same cells.
    std::array<std::vector<ivec2>, 9> rounds;
    for (const ivec2& place : unlit) {
        const ivec2 phase = (place - world.first_chunk()) % 3;
        rounds[phase.x + 3 * phase.y].push_back(place);
    }
    for (const std::vector<ivec2>& round : rounds) {
        parallel_for(round.size(), 0, [&](std::size_t item, unsigned) {
            if (world.has_sky()) Flood<true>(world, round[item]).run();
            Flood<false>(world, round[item]).run();
        });
    }
    for (const ivec2& place : unlit)
        world.chunk(place)->is_lit = world.chunk(place)->has_computed_light = true;
}

}  // namespace shaderpack
