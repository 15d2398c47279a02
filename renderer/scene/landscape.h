#pragma once

#include "renderer/scene/scene.h"

namespace shaderpack {

/// The level of the topmost water block.
inline constexpr int sea_level = 62;

enum class Surface : std::uint8_t { Grass, Sand, Gravel, Stone, Snow };

struct Ground {
    int level;  ///< Of the topmost solid block.
    Surface surface;
    float forest;  ///< The chance of a tree on each plot of `tree_spacing` blocks.
};

inline constexpr int tree_spacing = 6;

/// The `hills` terrain at any point, near or distant: a bay that opens to the west between wooded
/// hills, with mountains beyond. Flat terrain is answered too.
Ground ground_at(const Terrain& terrain, int x, int z);

}  // namespace shaderpack
