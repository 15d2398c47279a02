#include "renderer/scene/world.h"

#include <algorithm>
#include <limits>

#include "compiler/source/failure.h"

namespace shaderpack {
namespace {

BlockTraits traits_of(const BlockType& type) {
    const bool is_step = type.shape == BlockShape::Slab || type.shape == BlockShape::Stairs;
    const bool is_murky = type.shape == BlockShape::Fluid || type.in_water || type.is_leaves() ||
                          type.name == "ice" || type.name == "slime_block";
    return {.opaque = type.is_opaque(),
            .shades = (type.is_opaque() || type.is_leaves()) && type.emission == 0,
            .holds_water = type.holds_water(),
            .dims_sky = type.is_opaque() || is_step || is_murky,
            .passes_light = !is_step};
}

}  // namespace

World::World(const ivec3& low, const ivec3& high)
    : low_(low),
      high_(high),
      size_(high - low + 1),
      blocks_(static_cast<std::size_t>(size_.x) * size_.y * size_.z),
      light_(blocks_.size()),
      open_sky_(static_cast<std::size_t>(size_.x) * size_.z, high.y) {
    id_of("air");
}

BlockId World::id_of(const BlockState& state) {
    const auto known = std::ranges::find_if(palette_, [&](const BlockState& other) {
        return other.type.name == state.type.name && other.type.side == state.type.side &&
               other.properties == state.properties;
    });
    if (known != palette_.end()) return static_cast<BlockId>(known - palette_.begin());
    if (palette_.size() > std::numeric_limits<BlockId>::max()) {
        throw Failure("a scene can hold {} different blocks", palette_.size());
    }
    palette_.push_back(state);
    traits_.push_back(traits_of(state.type));
    return static_cast<BlockId>(palette_.size() - 1);
}

void World::set_column(int x, int z, int bottom, int top, BlockId id) {
    bottom = std::max(bottom, low_.y);
    top = std::min(top, high_.y);
    if (bottom <= top) std::fill_n(&blocks_[index({x, bottom, z})], top - bottom + 1, id);
}

/// Lights every cell under the open sky, and returns those that border on a shaded one.
std::vector<ivec3> World::pour_sky_light() {
    const ivec3 last_column(high_.x, low_.y, high_.z);
    for_each_cell(low_, last_column, [&](const ivec3& base) {
        const std::size_t start = index(base);
        int level = size_.y;
        while (level > 0 && !traits_[blocks_[start + level - 1]].dims_sky) {
            light_[start + --level].sky = 15;
        }
        open_sky_[column(base.x, base.z)] = low_.y + level;
    });
    std::vector<ivec3> sources;
    for_each_cell(low_, last_column, [&](const ivec3& base) {
        const int own = open_sky_level(base.x, base.z);
        int top = own;
        for (const ivec3& step : face_steps) {
            top = std::max(top, open_sky_level(base.x + step.x, base.z + step.z) - 1);
        }
        for (int y = own; y <= top; ++y) sources.emplace_back(base.x, y, base.z);
    });
    return sources;
}

void World::spread_light(std::vector<ivec3> sources, bool sky) {
    const auto level_of = [&](Light light) -> int { return sky ? light.sky : light.block; };
    for (std::size_t next = 0; next < sources.size(); ++next) {
        const ivec3 cell = sources[next];
        const int level = level_of(light_at(cell)) - 1;
        for (const ivec3& step : face_steps) {
            const std::size_t at = index(cell + step);
            const BlockTraits& neighbour = traits_[blocks_[at]];
            if (neighbour.opaque || level_of(light_[at]) >= level) continue;
            if (sky) {
                light_[at].sky = level;
            } else {
                light_[at].block = level;
            }
            if (neighbour.passes_light) sources.push_back(cell + step);
        }
    }
}

void World::compute_light(bool has_sky) {
    if (has_sky) spread_light(pour_sky_light(), true);

    std::vector<std::uint8_t> emission;
    emission.reserve(palette_.size());
    for (const BlockState& state : palette_) emission.push_back(state.type.emission);
    std::vector<ivec3> lamps;
    std::size_t at = 0;  // for_each_cell walks in storage order.
    for_each_cell(low_, high_, [&](const ivec3& cell) {
        if (const std::uint8_t level = emission[blocks_[at]]) {
            light_[at].block = level;
            lamps.push_back(cell);
        }
        ++at;
    });
    spread_light(std::move(lamps), false);
}

}  // namespace shaderpack
