#include <cstdlib>
#include <iostream>
#include <string_view>

#include <unistd.h>

#include "cli/command.h"
#include "compiler/source/crash_report.h"

int main(int count, char** arguments) {
    shaderpack::report_crashes();
    const char* terminal = std::getenv("TERM");
    const bool is_dumb = terminal != nullptr && std::string_view(terminal) == "dumb";
    const shaderpack::Console console{
        .out = std::cout,
        .err = std::cerr,
        .color = isatty(STDOUT_FILENO) != 0 && !is_dumb && std::getenv("NO_COLOR") == nullptr,
        .interactive = isatty(STDERR_FILENO) != 0 && !is_dumb};
    return static_cast<int>(shaderpack::run_tool({arguments + 1, arguments + count}, console));
}
