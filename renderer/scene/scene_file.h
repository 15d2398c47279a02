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
    /// If this has a save, as from `--world`, every scene starts as it, and is built on that save
    /// in place of its own world or terrain.
    const Scene* start = nullptr;

    bool starts_in_save() const { return start != nullptr && start->save; }
    /// The name of the scene to draw when none is given.
    std::string usual_scene() const;
};

/// Loads a scene with everything it extends. `name` is a path that ends in .toml, or NAME for the
/// author's NAME.toml or else a built-in scene. Throws `Failure`.
Scene load_scene(std::string_view name, const SceneFolders& folders = {});

/// Changes a scene by lines of TOML, as from the command line. Messages name `origin`.
void change_scene(Scene& scene, std::string_view toml, std::string_view origin);

}  // namespace shaderpack
