#pragma once

#include <optional>

#include "renderer/scene/quad.h"

namespace shaderpack {

struct Sprite;

struct ModelQuad {
    Quad quad;            ///< About the unit cube, with UVs across one sprite.
    std::string texture;  ///< As "block/stone".
    Tint tint;
    std::optional<Face> hidden_by;  ///< The side whose neighbour can hide it.
    bool is_smooth = true;          ///< Takes smooth light and ambient occlusion.
    Face shaded_as = Up;            ///< For the game's fixed shading by direction.
    int least_light = 0;
    /// Where its texels do not decide. `BlockLooks` fills in this and the sprite.
    std::optional<BlockLayer> layer;
    const Sprite* sprite = nullptr;
};

struct ModelChoice {
    std::vector<ModelQuad> quads;
    int weight = 1;
};

/// The quads of a block state, before any are hidden.
struct BlockModel {
    /// A block's place picks one choice of each part.
    std::vector<std::vector<ModelChoice>> parts;
    bool is_multipart = false;  ///< Which changes how.
};

/// Our own shape and textures for a block. A fluid is a cube as high as a source.
std::vector<ModelQuad> own_model(const BlockState& state);

}  // namespace shaderpack
