#include <memory>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "validator/report/options_report.h"

namespace shaderpack {

void define_options(Command& command) {
    const auto arguments = std::make_shared<PackArguments>();
    arguments->add_pack(command);
    arguments->add_selection(command);
    command.run = [arguments](const Console& console) {
        require_one_target(*arguments, "options");
        const LoadedPack loaded = arguments->load(console);
        const Settings& settings = loaded.plan().setups.front().configuration.settings;
        console.print((arguments->format == "json" ? options_as_json : options_as_text)(
            loaded.pack(), settings));
        if (!has_errors(loaded.pack().diagnostics)) return ExitStatus::Success;
        console.remark(
            "error: the pack does not load, so this list may be incomplete; `shaderpack check` "
            "says why");
        return ExitStatus::PackHasErrors;
    };
}

}  // namespace shaderpack
