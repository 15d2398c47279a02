#pragma once

#include <optional>

#include "renderer/scene/quad.h"

namespace shaderpack {

struct ModelQuad {
    Quad quad;  ///< Within the unit cube, with UVs across one sprite.
    std::string texture;
    bool tinted = false;
    /// The way it faces, if that is along an axis and it takes smooth lighting.
    std::optional<Face> face;
    /// Lies on the side of the cube, where a neighbour can hide it.
    bool flush = false;
    /// Part of an arm of a fence or pane, drawn only if there is something to join on that side.
    std::optional<Face> joins;
};

/// The quads of a block, before any are hidden. A fluid is a cube `fluid_height` high.
std::vector<ModelQuad> block_model(const BlockState& state);

}  // namespace shaderpack
