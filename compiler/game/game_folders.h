#pragma once

#include <filesystem>
#include <vector>

namespace shaderpack {

/// Where the game's own launcher keeps its files, whether or not that exists.
std::filesystem::path usual_game_folder();

/// The top folders of the usual launchers that are installed, with the game's own first.
std::vector<std::filesystem::path> launcher_folders();

/// The folders that those launchers run the game in, each of which may have `saves` and `mods`.
std::vector<std::filesystem::path> game_folders();

}  // namespace shaderpack
