#pragma once

#include "compiler/pack/configuration.h"
#include "renderer/assets/assets.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

/// Notes on the most common blocks around a scene's camera that glow, are translucent or are
/// plants, and that the pack gives no ID. It needs no driver. Throws `Failure`.
Diagnostics find_unmapped_blocks(const Configuration& configuration, Scene scene,
                                 const Assets* assets);

}  // namespace shaderpack
