#include <memory>

#include "cli/commands.h"
#include "cli/pack_arguments.h"
#include "compiler/package/destination.h"
#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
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

/// The selection after the changes that `--diff` lists.
CostArguments with_changes(CostArguments arguments, const Pack& pack) {
    Selection& selection = arguments.selection;
    for (const std::string& change : arguments.changes) {
        if (change == default_profile_name ||
            find_named(std::span(pack.profiles), change) != nullptr) {
            selection.profiles = {change};
        } else if (std::filesystem::exists(change)) {
            const bool is_pack =
                std::filesystem::is_directory(change) || to_lower(change).ends_with(".zip");
            (is_pack ? arguments.path : selection.settings_file) = change;
        } else if (contains(change, '=')) {
            selection.assignments.push_back(change);
        } else {
            Suggestion guess(change);
            for (const Profile& profile : pack.profiles) guess.consider(profile.name);
            throw Failure("`--diff {}` is not a profile, NAME=VALUE, a settings file or a pack{}{}",
                          change, guess.best().empty() ? "" : "; ", guess.question());
        }
    }
    return arguments;
}

std::string describe(const CostArguments& arguments) {
    const Selection& selection = arguments.selection;
    std::vector<std::string> parts = {arguments.path};
    parts.insert(parts.end(), selection.profiles.begin(), selection.profiles.end());
    if (!selection.settings_file.empty()) parts.push_back(selection.settings_file);
    parts.insert(parts.end(), selection.assignments.begin(), selection.assignments.end());
    return join(parts, ", ");
}

template <typename Cost>
void present(const Cost& cost, const CostArguments& arguments, const Console& console) {
    std::string format = arguments.format;
    if (format.empty())
        format = to_lower(std::filesystem::path(arguments.output).extension().string()).erase(0, 1);
    const std::string text = format == "json"   ? cost_as_json(cost)
                             : format == "html" ? cost_as_html(cost)
                                                : cost_as_text(cost);
    if (arguments.output.empty()) return console.print(text);
    write_file(arguments.output, text);
    console.remark("wrote " + arguments.output);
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
    const CostArguments second = with_changes(first, first.load(console).pack());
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
    old_pack.with_memo("modules against " + describe(second), [&](Memo& memo) {
        after = price_pack(new_pack.plan(), screen, first.threads, memo);
        before = price_pack(old_pack.plan(), screen, first.threads, memo);
    });
    before.name = describe(first);
    after.name = describe(second);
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
                   "The screen that memory is counted for (default: 1920x1080)");
    command.option(
        "--diff", arguments->changes, "OTHER",
        "Show what changes with another profile, NAME=VALUE, settings file or version of the pack");
    command.option("-o,--output", arguments->output, "FILE",
                   "Write the result here; .html and .json choose their format");
    command.run = [arguments](const Console& console) { return cost(*arguments, console); };
}

}  // namespace shaderpack
