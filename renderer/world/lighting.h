#pragma once

#include "renderer/world/world.h"

namespace shaderpack {

/// Lights every chunk that is not lit yet, by the game's rules. Light crosses to and from the
/// chunks beside it, but does not come from where there is none.
void light_world(World& world);

}  // namespace shaderpack
