#pragma once

#include <filesystem>
#include <span>

namespace shaderpack {

/// The jar of the newest release in some launchers' folders, or else the latest of other builds.
/// Empty if there is none.
std::filesystem::path find_game_jar(std::span<const std::filesystem::path> folders);

}  // namespace shaderpack
