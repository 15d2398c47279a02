#pragma once

#include "renderer/save/chunk_format.h"
#include "renderer/save/save.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

/// Puts a scene in a saved world, in place of its terrain. It takes the save's time and weather,
/// and the camera goes to the player, or else to the spawn. `dimension` may be empty for theirs.
/// Throws `Failure`, like the next.
void enter_save(Scene& scene, std::shared_ptr<const Save> save, std::string_view dimension = {});

/// Takes a scene with a save to another of its dimensions, and finds the camera a place there.
void enter_dimension(Scene& scene, std::string_view dimension);

/// These two are for a scene with a save.
const Regions& regions_of(const Scene& scene);
DimensionShape shape_of(const Scene& scene);

}  // namespace shaderpack
