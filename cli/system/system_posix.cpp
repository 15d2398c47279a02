#include <cstdlib>
#include <iostream>

#include <unistd.h>

#include "cli/system/system.h"

namespace shaderpack {

namespace fs = std::filesystem;

Console open_standard_streams() {
    const char* terminal = std::getenv("TERM");
    const bool is_dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
    return {.out = std::cout,
            .err = std::cerr,
            .color = isatty(STDOUT_FILENO) != 0 && !is_dumb,
            .interactive = isatty(STDERR_FILENO) != 0 && !is_dumb};
}

fs::path usual_game_folder() {
    const char* home = std::getenv("HOME");
    return fs::path(home != nullptr ? home : "~") / ".minecraft";
}

std::optional<FileStamp> stamp_of(const fs::path& file) {
    std::error_code missing;
    const FileStamp stamp{fs::last_write_time(file, missing).time_since_epoch().count(),
                          fs::file_size(file, missing)};
    return missing ? std::nullopt : std::optional(stamp);
}

}  // namespace shaderpack
