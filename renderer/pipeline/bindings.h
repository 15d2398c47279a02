#pragma once

#include "renderer/pipeline/rig.h"

namespace shaderpack {

/// Gives each of the program's samplers what Iris would, and empties the other units. `targets` is
/// what it will draw to. Throws `LoadError` if the driver has too few units.
void bind_samplers(Rig& rig, const LinkedProgram& program, const Inputs& inputs,
                   const std::vector<const Texture*>& targets);

/// The same for its images, which are added to `outputs`.
void bind_images(Rig& rig, const LinkedProgram& program, std::vector<const Texture*>& outputs);

}  // namespace shaderpack
