#include "cli/diff_arguments.h"

#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {

void apply_changes(std::span<const std::string> changes, const Pack& pack,
                   PackArguments& arguments) {
    Selection& selection = arguments.selection;
    for (const std::string& change : changes) {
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
}

std::string describe_selection(const PackArguments& arguments) {
    const Selection& selection = arguments.selection;
    std::vector<std::string> parts = {arguments.path};
    parts.insert(parts.end(), selection.profiles.begin(), selection.profiles.end());
    if (!selection.settings_file.empty()) parts.push_back(selection.settings_file);
    parts.insert(parts.end(), selection.assignments.begin(), selection.assignments.end());
    return join(parts, ", ");
}

std::string format_for(const PackArguments& arguments, const std::string& output) {
    if (!arguments.format.empty()) return arguments.format;
    return to_lower(std::filesystem::path(output).extension().string()).erase(0, 1);
}

void deliver(const std::string& report, const std::string& output, const Console& console) {
    if (output.empty()) return console.print(report);
    write_file(output, report);
    console.remark("wrote " + output);
}

}  // namespace shaderpack
