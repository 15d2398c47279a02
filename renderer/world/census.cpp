#include "renderer/world/census.h"

namespace shaderpack {

std::vector<std::size_t> count_blocks(const World& world) {
    std::vector<std::size_t> counts(world.palette().size());
    for (const ivec2& place : world.chunk_places()) {
        for (const Section& section : world.chunk(place)->sections) {
            const BlockId* ids = section.blocks.data();
            if (ids == nullptr) counts[section.blocks[0]] += section_cells;
            for (int at = 0; ids != nullptr && at < section_cells; ++at) ++counts[ids[at]];
        }
    }
    return counts;
}

}  // namespace shaderpack
