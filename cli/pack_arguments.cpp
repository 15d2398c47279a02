#include "cli/pack_arguments.h"

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {

void require_one_target(const PackArguments& arguments, std::string_view command) {
    if (arguments.targets.size() > 1 || contains(arguments.targets, "all"))
        throw Failure("`{}` takes one --target", command);
}

std::vector<Environment> environments(const PackArguments& arguments, const Project& project) {
    std::vector<std::string> names;
    for (const std::string& name :
         arguments.targets.empty() ? project.targets : arguments.targets) {
        for (const std::string& each : name == "all" ? target_names() : std::vector{name})
            add_once(names, each);
    }
    if (names.empty()) names = {"iris"};

    std::vector<Environment> result;
    for (const std::string& name : names) {
        Environment& environment = result.emplace_back(Environment{load_target(name)});
        environment.target.choose_versions(arguments.iris, arguments.minecraft);
        for (const std::string& mod : arguments.mods) environment.mods.push_back(parse_mod(mod));
        if (arguments.adjust_environment) arguments.adjust_environment(environment);
    }
    return result;
}

void PackArguments::add_pack(Command& command, const std::vector<std::string>& formats) {
    command.option("PACK", path, "", "A pack's folder or zip (default: the current folder)");
    add_environment(command);
    command.choice("--format", format, formats, "How to print the result");
    command.option("-j,--jobs", threads, "N", "Threads to use (default: one for each core)");
    command.flag("--no-cache", no_cache, "Reuse nothing from earlier runs, and keep nothing");
}

void PackArguments::add_environment(Command& command) {
    command.option("--target", targets, "NAME",
                   "The loader and GPU: " + join(target_names(), ", ") + " or all");
    command.option("--mc", minecraft, "VERSION", "The game's version, such as 1.21.1");
    command.option("--iris", iris, "VERSION", "Iris's version, such as 1.8.0");
    command.option("--mod", mods, "NAME", "An installed mod: distant_horizons, voxy or colorwheel");
}

void PackArguments::add_selection(Command& command) {
    command.option("--profile", selection.profiles, "NAME",
                   "Only this profile; `default` for none");
    command.option("--set", selection.assignments, "NAME=VALUE", "Set an option");
    command.option("--settings", selection.settings_file, "FILE", "A player's saved options");
    command.option("--dimension", selection.dimensions, "NAME",
                   "Only overworld, nether, end, an ID, or `other` for the rest");
}

void PackArguments::add_baseline(Command& command) {
    command.option("--baseline", baseline.file, "FILE",
                   fmt::format("Findings to leave out (default: the pack's {})", baseline_file));
    command.flag("--no-baseline", baseline.ignore, "Show the findings in the baseline too");
}

void PackArguments::add_sweep(Command& command) {
    command.flag(
        "--sweep{values}", sweep,
        "Also try every value, branch and supported mod; with =pairs, pairs of values too");
    command.option("--shard", shard, "I/N", "Do only part I, from 1, of a sweep cut into N");
}

}  // namespace shaderpack
