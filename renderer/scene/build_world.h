#pragma once

#include "renderer/scene/scene.h"
#include "renderer/world/world.h"

namespace shaderpack {

/// The scene's blocks within render distance of its camera path, lit. Throws `Failure` if that
/// is too much to hold.
World build_world(const Scene& scene);

}  // namespace shaderpack
