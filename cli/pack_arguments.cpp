#include "cli/pack_arguments.h"

#include "cli/cached_check.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/budgets.h"
#include "validator/report/github_report.h"
#include "validator/report/json_report.h"
#include "validator/report/sarif_report.h"
#include "validator/report/text_report.h"
#include "validator/sweep/sweep.h"

namespace shaderpack {
namespace {

constexpr int most_threads = 1024;

SweepDepth parse_sweep(const std::string& depth) {
    if (depth.empty()) return SweepDepth::None;
    if (depth != "values" && depth != "pairs")
        throw Failure("--sweep takes `values` or `pairs`, not `{}`", depth);
    return depth == "pairs" ? SweepDepth::Pairs : SweepDepth::Values;
}

Shard parse_shard(const PackArguments& arguments) {
    if (arguments.shard.empty()) return {};
    if (arguments.sweep.empty()) throw Failure("--shard splits a sweep, so it needs --sweep");
    const auto parts = split(arguments.shard, '/');
    const auto index = parts.size() == 2 ? parse_integer(parts[0]) : std::nullopt;
    const auto count = parts.size() == 2 ? parse_integer(parts[1]) : std::nullopt;
    if (!index || !count || *index < 1 || *index > *count)
        throw Failure("--shard takes I/N with I from 1 to N, such as 2/4, not `{}`",
                      arguments.shard);
    return {static_cast<std::size_t>(*index - 1), static_cast<std::size_t>(*count)};
}

}  // namespace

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
        if (!arguments.minecraft.empty())
            environment.target.minecraft = parse_version(arguments.minecraft);
        if (!arguments.iris.empty() && !environment.target.is_optifine())
            environment.target.iris = parse_version(arguments.iris);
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

LoadedPack::LoadedPack(const PackArguments& arguments, const PackFiles& files,
                       const Console& console) {
    if (arguments.threads < 0 || arguments.threads > most_threads)
        throw Failure("-j takes a number from 1 to {}", most_threads);
    baseline_ = arguments.baseline;
    has_budgets_ = arguments.has_budgets;
    options_.threads = arguments.threads;
    options_.sweep = parse_sweep(arguments.sweep);
    options_.shard = parse_shard(arguments);
    options_.progress = [&console](std::size_t done, std::size_t total) {
        console.progress(done, total);
    };
    options_.cache = program_cache_entry(arguments, console);

    Selection selection = arguments.selection;
    selection.with_modded_dimensions = options_.sweep != SweepDepth::None;
    const auto add_plan = [&](const Environment& environment) {
        plans_.push_back(
            make_plan(packs_.emplace_back(files, environment, options_.threads), selection));
    };
    for (const Environment& environment : environments(arguments, read_project(files))) {
        add_plan(environment);
        if (options_.sweep == SweepDepth::None) continue;
        for (const Environment& modded : with_supported_mods(packs_.back())) add_plan(modded);
    }
    if (!plan().ignored_settings.empty()) {
        console.remark(fmt::format("note: the game would ignore these in {}: {}",
                                   arguments.selection.settings_file,
                                   list_in_words(plan().ignored_settings)));
    }
}

Report LoadedPack::check(ProgramCheck further) const {
    std::vector<const Plan*> plans;
    for (const Plan& each : plans_) plans.push_back(&each);
    CheckOptions options = options_;
    options.further = std::move(further);
    const Policy policy(pack(), baseline_);
    Report report = shaderpack::check(plans, options);
    if (has_budgets_) check_budgets(plan(), options.threads, report);
    return policy.apply(std::move(report));
}

ExitStatus print_report(const Report& report, const PackArguments& arguments,
                        const Console& console,
                        const std::vector<std::pair<std::string, std::string>>& facts) {
    console.print(arguments.format == "json"     ? json_report(report, facts)
                  : arguments.format == "sarif"  ? sarif_report(report, SHADERPACK_VERSION)
                  : arguments.format == "github" ? github_report(report)
                                                 : text_report(report, console.color));
    return report.count(Severity::Error) > 0 ? ExitStatus::PackHasErrors : ExitStatus::Success;
}

}  // namespace shaderpack
