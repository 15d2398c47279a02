#pragma once

#include <filesystem>

#include "compiler/source/embedded.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

std::span<const EmbeddedFile> builtin_scenes();

/// Where the names of scenes are looked up.
struct SceneFolders {
    std::filesystem::path current;  ///< Paths start here.
    std::filesystem::path named;    ///< Holds the author's own scenes; empty for none.
};

/// Loads a scene with everything it extends. `name` is a path that ends in .toml, or NAME for the
/// author's NAME.toml or else a built-in scene. Throws `Failure`.
Scene load_scene(std::string_view name, const SceneFolders& folders = {});

/// Changes a scene by lines of TOML, as from the command line. Messages name `origin`.
void change_scene(Scene& scene, std::string_view toml, std::string_view origin);

}  // namespace shaderpack
