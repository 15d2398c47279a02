#pragma once

#include "renderer/scene/block_model.h"

namespace shaderpack {

struct CornerLight {
    vec2 levels;          ///< Block and sky light, from 0 to 240.
    float occlusion = 1;  ///< 1 where nothing is near, down to 0.2.
};

/// The game's smooth lighting at the four corners of a quad of the block at `cell`: each corner
/// averages the four cells that touch it in front of the face. Plants and lamps are lit flat.
std::array<CornerLight, 4> light_quad(const World& world, const ivec3& cell, const ModelQuad& part);

/// The light in one cell, from 0 to 240.
vec2 light_levels(const World& world, const ivec3& cell);

}  // namespace shaderpack
