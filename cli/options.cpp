#include <memory>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "validator/report/option_changes.h"
#include "validator/report/options_report.h"

namespace shaderpack {

namespace {

ExitStatus status_of_listing(const Pack& pack, const Console& console) {
    if (!has_errors(pack.diagnostics)) return ExitStatus::Success;
    console.remark(fmt::format(
        "error: {} does not load, so this list may be incomplete; `shaderpack check` says why",
        pack.files.origin.string()));
    return ExitStatus::PackHasErrors;
}

ExitStatus print_changes(PackArguments arguments, const std::string& old_path,
                         const Console& console) {
    // A player's settings were made for the old version.
    const LoadedPack old(PackFiles::open(old_path), arguments.request(console));
    const bool has_player = !arguments.selection.settings_file.empty() ||
                            !arguments.selection.assignments.empty() ||
                            !arguments.selection.profiles.empty();
    arguments.selection = {};
    const LoadedPack now = arguments.load(console);
    const OptionChanges changes =
        compare_options(old.pack(), now.pack(),
                        has_player ? &old.plan().setups.front().configuration.settings : nullptr);
    console.print((arguments.format == "json" ? changes_as_json : changes_as_text)(changes));
    return std::max(status_of_listing(old.pack(), console), status_of_listing(now.pack(), console));
}

}  // namespace

void define_options(Command& command) {
    const auto arguments = std::make_shared<PackArguments>();
    arguments->add_pack(command);
    arguments->add_selection(command);
    const auto old_path = std::make_shared<std::string>();
    command.option("--diff", *old_path, "OLD",
                   "List what changed for players since this folder or zip");
    command.run = [arguments, old_path](const Console& console) {
        require_one_target(*arguments, "options");
        if (!old_path->empty()) return print_changes(*arguments, *old_path, console);
        const LoadedPack loaded = arguments->load(console);
        const Settings& settings = loaded.plan().setups.front().configuration.settings;
        console.print((arguments->format == "json" ? options_as_json : options_as_text)(
            loaded.pack(), settings));
        return status_of_listing(loaded.pack(), console);
    };
}

}  // namespace shaderpack
