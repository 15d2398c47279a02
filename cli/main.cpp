#include <cstdlib>

#include "cli/command.h"
#include "cli/system/system.h"
#include "compiler/source/crash_report.h"
#include "validator/cache/cache_entry.h"

int main(int count, char** arguments) {
    shaderpack::report_crashes();
    shaderpack::Console console = shaderpack::open_standard_streams();
    if (std::getenv("NO_COLOR") != nullptr) console.color = false;
    console.cache_folder = shaderpack::user_cache_folder();
    return static_cast<int>(shaderpack::run_tool({arguments + 1, arguments + count}, console));
}
