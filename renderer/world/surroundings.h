#pragma once

#include "renderer/world/world.h"

namespace shaderpack {

/// A copy of one section and of the cells that touch it, in which a neighbour is a fixed step away.
struct Surroundings {
    static constexpr int side = 18;
    /// From a cell's index to that of its neighbour, by Face.
    static constexpr int steps[] = {-side * side, side* side, -side, side, -1, 1};

    /// `section` counts in steps of 16 blocks, and must be within the world's rectangle.
    Surroundings(const World& world, const ivec3& section);

    /// `cell` is from the section's corner: -1 to 16 on each axis.
    static constexpr int index(const ivec3& cell) {
        return ((cell.y + 1) * side + cell.z + 1) * side + cell.x + 1;
    }

    std::array<BlockId, side * side * side> blocks;
    std::array<Light, side * side * side> light;
};

}  // namespace shaderpack
