#include <cstdlib>
#include <iostream>

#include "cli/check_render.h"
#include "cli/command.h"
#include "cli/system/system.h"
#include "compiler/source/crash_report.h"
#include "compiler/source/pending_file.h"
#include "editors/lsp/server.h"
#include "editors/lsp/supervisor.h"
#include "renderer/gl/link_workers.h"
#include "renderer/play/play_worker.h"
#include "validator/cache/cache_entry.h"

int main(int count, char** arguments) {
    shaderpack::report_crashes();
    shaderpack::remove_pending_files_on_interrupt();
    shaderpack::Console console = shaderpack::open_standard_streams();
    if (count == 2 && arguments[1] == shaderpack::link_worker_argument)
        return shaderpack::serve_links(std::cin, console.out) ? 0 : 2;
    if (count == 2 && arguments[1] == shaderpack::play_worker_argument)
        return shaderpack::serve_plays_of_check(std::cin, console.out) ? 0 : 2;
    if (count == 2 && arguments[1] == shaderpack::lsp::worker_argument) {
        std::cin.tie(nullptr);
        return shaderpack::lsp::serve(std::cin, console.out, {}) ? 0 : 1;
    }
    shaderpack::allow_workers();
    if (std::getenv("NO_COLOR") != nullptr) console.color = false;
    console.cache_folder = shaderpack::user_cache_folder();
    return static_cast<int>(shaderpack::run_tool({arguments + 1, arguments + count}, console));
}
