#pragma once

#include "renderer/world/world.h"

namespace shaderpack {

/// How many cells have each state, by BlockId.
std::vector<std::size_t> count_blocks(const World& world);

}  // namespace shaderpack
