#pragma once

#include "renderer/scene/scene.h"
#include "renderer/world/world.h"

namespace shaderpack {

/// The scene's blocks within render distance of its camera path, lit. For one with a save it is
/// empty, for a `SaveStream` to fill. Throws `Failure` if that is too much to hold.
World build_world(const Scene& scene);

/// Whether any of the scene's trees and blocks may be among the cells from `low` to `high`.
bool builds_within(const Scene& scene, const ivec3& low, const ivec3& high);

/// Adds those that are. The light stays as it was.
void build_on(World& world, const Scene& scene, const ivec3& low, const ivec3& high);

}  // namespace shaderpack
