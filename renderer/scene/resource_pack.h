#pragma once

#include <filesystem>

#include "compiler/source/pack_files.h"
#include "renderer/scene/scene.h"

namespace shaderpack {

inline const std::string texture_folder = "assets/minecraft/textures";

/// Opens a resource pack, as a folder or a zip. Throws `Failure`.
PackFiles open_resource_pack(const std::filesystem::path& path);

/// As in `Environment::texture_format`. `resource_pack` may be null.
std::string declared_texture_format(const Scene& scene, const PackFiles* resource_pack);

}  // namespace shaderpack
