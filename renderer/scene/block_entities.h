#pragma once

#include "renderer/assets/assets.h"
#include "renderer/scene/quad.h"

namespace shaderpack {

/// Quads that the game's code draws, apart from the terrain, with one texture.
struct BlockEntityPart {
    std::string texture;      ///< A name for GameTextures.
    std::vector<Quad> quads;  ///< From the block's corner.
    vec3 color{1};
    bool is_portal = false;
};

/// Our stand-in for a chest, a bed, a sign or the like: boxes at rest, in the game's skin if the
/// assets have it and in one of our block textures otherwise. Empty for other blocks.
std::vector<BlockEntityPart> block_entity_parts(const BlockState& state, const Assets& assets);

}  // namespace shaderpack
