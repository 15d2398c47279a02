#include <memory>

#include "cli/commands.h"
#include "cli/diff_arguments.h"
#include "compiler/package/destination.h"
#include "compiler/source/failure.h"
#include "validator/report/cost_report.h"

namespace shaderpack {
namespace {

struct CostArguments : PackArguments {
    std::string resolution = "1920x1080";
    std::vector<std::string> changes;
    std::string output;
};

/// Every form of the report has this in its footnote.
constexpr OutputKind cost_output{"a report of `cost`", "", "static counts from optimised SPIR-V"};

LoadedPack load_for_cost(const CostArguments& arguments, const Console& console) {
    LoadedPack loaded = arguments.load(console);
    if (!arguments.output.empty())
        require_safe_output(loaded.pack().files, arguments.output, cost_output);
    return loaded;
}

template <typename Cost>
void present(const Cost& cost, const CostArguments& arguments, const Console& console) {
    const std::string format = format_for(arguments, arguments.output);
    deliver(format == "json"   ? cost_as_json(cost)
            : format == "html" ? cost_as_html(cost)
                               : cost_as_text(cost),
            arguments.output, console);
}

/// This and `compare` return whether a program does not compile.
bool price(const CostArguments& arguments, Resolution screen, const Console& console) {
    const LoadedPack loaded = load_for_cost(arguments, console);
    PackCost cost;
    loaded.with_memo("modules", [&](Memo& memo) {
        cost = price_pack(loaded.plan(), screen, arguments.threads, memo);
    });
    present(cost, arguments, console);
    return cost.has_errors;
}

bool compare(CostArguments first, Resolution screen, const Console& console) {
    CostArguments second = first;
    apply_changes(first.changes, first.load(console).pack(), second);
    // Only two versions of a pack are compared in every profile.
    const Selection& changed = second.selection;
    if (first.selection.profiles.empty() &&
        (!changed.profiles.empty() || !changed.assignments.empty() ||
         !changed.settings_file.empty()))
        first.selection.profiles = {default_profile_name};
    const LoadedPack new_pack = load_for_cost(second, console);
    const LoadedPack old_pack = load_for_cost(first, console);
    PackCost before;
    PackCost after;
    old_pack.with_memo("modules against " + describe_selection(second), [&](Memo& memo) {
        after = price_pack(new_pack.plan(), screen, first.threads, memo);
        before = price_pack(old_pack.plan(), screen, first.threads, memo);
    });
    before.name = describe_selection(first);
    after.name = describe_selection(second);
    present(compare_costs(before, after), first, console);
    return before.has_errors || after.has_errors;
}

ExitStatus cost(const CostArguments& arguments, const Console& console) {
    const std::optional<Resolution> screen = parse_resolution(arguments.resolution);
    if (!screen) throw Failure("`--resolution {}` needs the form 2560x1440", arguments.resolution);
    require_one_target(arguments, "cost");
    const bool has_errors = arguments.changes.empty() ? price(arguments, *screen, console)
                                                      : compare(arguments, *screen, console);
    return has_errors ? ExitStatus::PackHasErrors : ExitStatus::Success;
}

}  // namespace

void define_cost(Command& command) {
    const auto arguments = std::make_shared<CostArguments>();
    arguments->format.clear();
    arguments->add_pack(command, {"text", "json", "html"});
    arguments->add_selection(command);
    command.option("--resolution", arguments->resolution, "WxH",
                   "The screen to estimate for (default: 1920x1080)");
    command.option(
        "--diff", arguments->changes, "OTHER",
        "Show what changes with another profile, NAME=VALUE, settings file or version of the pack");
    command.option("-o,--output", arguments->output, "FILE",
                   "Write the result here; .html and .json choose their format");
    command.run = [arguments](const Console& console) { return cost(*arguments, console); };
}

}  // namespace shaderpack
