#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "cli/console.h"

/// What the commands need that differs between Linux and Windows.
namespace shaderpack {

/// The standard streams, which from now on carry bytes unchanged. `color` and `interactive` say
/// whether each is a terminal that obeys escape codes.
Console open_standard_streams();

/// Where the game's own launcher keeps its files, whether or not that exists.
std::filesystem::path usual_game_folder();

struct FileStamp {
    std::int64_t modified = 0;  ///< In the system's finest unit.
    std::uintmax_t size = 0;

    bool operator==(const FileStamp&) const = default;
};

/// Nothing for a folder, or for a file that is missing.
std::optional<FileStamp> stamp_of(const std::filesystem::path& file);

}  // namespace shaderpack
