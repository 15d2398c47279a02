#pragma once

#include "renderer/scene/scene.h"

/// The camera, as the game's creative mode moves it.
namespace shaderpack::preview {

/// In blocks a second.
inline constexpr double flying_speed = 10.9;

/// `heading` is to the right, up and forward. Forward is level, wherever the camera looks.
void fly(CameraPose& camera, const vec3& heading, double blocks);

/// By a movement of the mouse, at the game's usual sensitivity.
void turn(CameraPose& camera, const vec2& pixels);

}  // namespace shaderpack::preview
