#pragma once

#include "renderer/world/world.h"

namespace shaderpack {

/// Joins each fence, wall or pane of one state in a box to the walls and like blocks beside it, as
/// placing it in the game would.
void join_to_neighbours(World& world, BlockId id, const ivec3& low, const ivec3& high);

}  // namespace shaderpack
