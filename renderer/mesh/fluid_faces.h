#pragma once

#include <functional>

#include "renderer/mesh/baked_block.h"
#include "renderer/world/surroundings.h"

namespace shaderpack {

/// Calls `add` for each face of the fluid in the block at `index`, shaped as Sodium would.
void add_fluid_faces(const Surroundings& around, const BakedWorld& baked, int index,
                     const std::function<void(const BakedQuad&)>& add);

}  // namespace shaderpack
