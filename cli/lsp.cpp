#include <iostream>
#include <memory>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "editors/lsp/supervisor.h"

namespace shaderpack {

void define_lsp(Command& command) {
    const auto arguments = std::make_shared<PackArguments>();
    const auto uses_stdio = std::make_shared<bool>();
    arguments->add_environment(command);
    arguments->add_selection(command);
    arguments->add_baseline(command);
    command.flag("--stdio", *uses_stdio,
                 "Accepted for editors that pass it; there is no other way");
    command.run = [arguments, uses_stdio](const Console& console) {
        // Refuses a misspelt target or mod now, and not on every file.
        environments(*arguments, {});
        if (console.interactive)
            console.remark("note: this command is for an editor to start; Ctrl+C ends it");
        // Reading would otherwise flush the output from a second thread.
        std::cin.tie(nullptr);
        // The protocol asks for 1 after an exit with no shutdown.
        const auto start = [] {
            return process::Child::start(process::own_program(), lsp::worker_argument);
        };
        return lsp::supervise(std::cin, console.out, *arguments, start) ? ExitStatus::Success
                                                                        : ExitStatus::PackHasErrors;
    };
}

}  // namespace shaderpack
