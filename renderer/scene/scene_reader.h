#pragma once

#include "compiler/source/toml.h"
#include "renderer/scene/scene_file.h"

namespace shaderpack {

/// Changes `scene` by the keys of a scene file: values replace, and blocks, trees and entities
/// add. An `extends` is for the caller to follow.  Throws a `Failure` that names the line.
void apply_scene_table(Scene& scene, const toml::table& table, const SceneFolders& folders = {});

}  // namespace shaderpack
