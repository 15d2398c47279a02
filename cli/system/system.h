#pragma once

#include <filesystem>

#include "cli/console.h"

/// What the commands need that differs between Linux and Windows.
namespace shaderpack {

/// The standard streams, which from now on carry bytes unchanged. `color` and `interactive` say
/// whether each is a terminal that obeys escape codes.
Console open_standard_streams();

/// Where the game's own launcher keeps its files, whether or not that exists.
std::filesystem::path usual_game_folder();

}  // namespace shaderpack
