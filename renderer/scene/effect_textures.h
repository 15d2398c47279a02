#pragma once

#include <string_view>

#include "renderer/scene/canvas.h"

namespace shaderpack {

/// Our own sun, moon, clouds, weather, cracks and their like, by the game's names, such as
/// "environment/sun". Empty for any other name.
MaterialImages paint_effect_texture(std::string_view name);

}  // namespace shaderpack
