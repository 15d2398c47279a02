#pragma once

#include "cli/render_shots.h"

namespace shaderpack {

/// Adds the options that say what `render` and `debug` look at.
void add_shot_options(Command& command, RenderArguments& arguments);
/// Only those that choose the scene and the size.
void add_scene_options(Command& command, RenderArguments& a);

/// Whether the output is a .pfm. Throws `Failure` unless it is that or a .png, and safe to write.
bool check_picture_output(const PackFiles& pack, const std::string& output);

}  // namespace shaderpack
