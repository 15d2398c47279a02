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

}  // namespace shaderpack
