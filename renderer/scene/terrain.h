#pragma once

#include <climits>

#include "renderer/scene/scene.h"
#include "renderer/world/world.h"

namespace shaderpack {

/// The lowest and highest level that a kind of terrain needs.
ivec2 terrain_levels(TerrainKind kind);

/// Fills the whole of `world`. What stands at a place does not depend on the world's bounds.
void generate_terrain(World& world, const Terrain& terrain);

/// Sets only the cells from `low` to `high`.
void plant_tree(World& world, const Tree& tree, const ivec3& low = ivec3(INT_MIN),
                const ivec3& high = ivec3(INT_MAX));

}  // namespace shaderpack
