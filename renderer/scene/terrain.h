#pragma once

#include "renderer/scene/scene.h"
#include "renderer/world/world.h"

namespace shaderpack {

/// The lowest and highest level that a kind of terrain needs.
ivec2 terrain_levels(TerrainKind kind);

/// Fills the whole of `world`. What stands at a place does not depend on the world's bounds.
void generate_terrain(World& world, const Terrain& terrain);

void plant_tree(World& world, const Tree& tree);

}  // namespace shaderpack
