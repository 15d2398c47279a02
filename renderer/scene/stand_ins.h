#pragma once

#include "renderer/scene/blocks.h"

namespace shaderpack {

/// The nearest of our shapes, textures and tags to a block that we do not have, going by its name.
BlockType stand_in_for(std::string_view name);

}  // namespace shaderpack
