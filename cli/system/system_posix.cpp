#include <cstdlib>
#include <iostream>

#include <unistd.h>

#include "cli/system/system.h"

namespace shaderpack {

Console open_standard_streams() {
    const char* terminal = std::getenv("TERM");
    const bool is_dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
    return {.out = std::cout,
            .err = std::cerr,
            .color = isatty(STDOUT_FILENO) != 0 && !is_dumb,
            .interactive = isatty(STDERR_FILENO) != 0 && !is_dumb};
}

}  // namespace shaderpack
