#include "compiler/selection.h"

#include <algorithm>

#include "compiler/source/disk.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Assignments = std::vector<std::pair<std::string, std::string>>;

void read_settings_file(const std::filesystem::path& path, const Options& options,
                        Assignments& assignments, std::vector<std::string>& ignored) {
    const SourceFile file(path.string(), read_text_file(path), Encoding::Utf8);
    for (const Property& entry : parse_properties(file).entries) {
        const Option* option = options.find(entry.key.text());
        if (option == nullptr ||
            (option->is_boolean && !contains(option->values, entry.value.text()))) {
            ignored.push_back(entry.key.text());
        } else {
            assignments.emplace_back(entry.key.text(), entry.value.text());
        }
    }
}

std::pair<std::string, std::string> read_assignment(std::string_view text, const Pack& pack) {
    const Options& options = pack.options;
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        throw Failure("`--set {}` needs the form NAME=VALUE", text);
    const std::string_view name = text.substr(0, equals);
    const std::string_view value = text.substr(equals + 1);
    const Option* option = options.find(name);
    if (option == nullptr) {
        const std::string guess = options.suggest(name);
        throw Failure("the pack has no option `{}`; {}", name,
                      guess.empty() ? "`shaderpack options` lists them" : guess);
    }
    if (const auto listed = find_settable_value(pack, *option, value))
        return {std::string(name), std::string(*listed)};
    throw Failure("`{}` is not a value of {}; {}", value, name, describe_values(*option));
}

}  // namespace

std::optional<std::string_view> find_settable_value(const Pack& pack, const Option& option,
                                                    std::string_view text) {
    for (const Profile& profile : pack.profiles) {
        for (const auto& [name, value] : profile.values) {
            if (!option.is_boolean && name == option.name.text() && value == text) return value;
        }
    }
    return find_value(option, text);
}

Setup::Setup(std::string profile_name, Configuration configured,
             std::span<const Dimension> dimensions)
    : profile(std::move(profile_name)), configuration(std::move(configured)) {
    for (const Dimension& dimension : dimensions) {
        if (!folders.contains(dimension.folder))
            folders[dimension.folder] = list_programs(configuration, dimension.folder);
    }
}

Plan make_plan(const Pack& pack, const Selection& selection) {
    Plan plan{.pack = &pack, .settings_file = selection.settings_file};
    if (selection.dimensions.empty()) plan.dimensions = pack.dimensions.dimensions;
    if (selection.dimensions.empty() && selection.with_modded_dimensions && pack.dimensions.other)
        plan.dimensions.push_back(*pack.dimensions.other);
    for (const std::string& name : selection.dimensions)
        add_once(plan.dimensions, pack.dimensions.find(name));

    Assignments assignments;
    if (!selection.settings_file.empty())
        read_settings_file(selection.settings_file, pack.options, assignments,
                           plan.ignored_settings);
    for (const std::string& text : selection.assignments)
        assignments.push_back(read_assignment(text, pack));
    const auto assign = [&](Settings settings) {
        for (const auto& [name, value] : assignments) pack.options.set(settings, name, value);
        return settings;
    };
    plan.chosen = assign({});

    std::vector<const Profile*> profiles;
    for (const std::string& name : selection.profiles) {
        const bool is_default =
            name == default_profile_name && find_named(std::span(pack.profiles), name) == nullptr;
        add_once(profiles, is_default ? nullptr : &pack.profile(name));
    }
    plan.starts = std::max<std::size_t>(profiles.size(), 1);
    if (profiles.empty()) {
        profiles.push_back(nullptr);
        const bool covers_all = selection.settings_file.empty() && selection.assignments.empty();
        for (std::size_t i = 0; covers_all && i < pack.profiles.size(); ++i)
            profiles.push_back(&pack.profiles[i]);
    }
    std::vector<std::optional<Setup>> setups(profiles.size());
    parallel_for(profiles.size(), pack.threads, [&](std::size_t index, unsigned) {
        const Profile* profile = profiles[index];
        Settings settings =
            profile != nullptr ? assign(with_profile({}, *profile, pack.options)) : plan.chosen;
        setups[index].emplace(profile != nullptr ? profile->name : "",
                              Configuration(pack, std::move(settings)), plan.dimensions);
    });
    for (std::optional<Setup>& setup : setups) plan.setups.push_back(*std::move(setup));
    return plan;
}

std::vector<const Setup*> distinct_setups(const Plan& plan) {
    std::vector<const Setup*> setups;
    for (const Setup& setup : plan.setups) {
        const bool repeats =
            setup.profile.empty() &&
            std::any_of(plan.setups.begin(), plan.setups.end(), [&](const Setup& other) {
                return !other.profile.empty() &&
                       same_settings(other.configuration.settings, setup.configuration.settings);
            });
        if (!repeats) setups.push_back(&setup);
    }
    return setups;
}

std::vector<std::vector<ProgramUse>> group_programs(std::span<const Setup* const> setups) {
    std::map<std::string_view, std::pair<std::uint64_t, std::vector<ProgramUse>>> by_name;
    for (const Setup* setup : setups) {
        for (const auto& [folder, set] : setup->folders) {
            for (const Program& program : set.programs) {
                auto& [weight, uses] = by_name[program.name];
                uses.push_back({setup, &folder, &program});
                weight +=
                    std::min(program.stages.back().file->lexed->pasted_bytes, limits::stage_bytes) *
                    (program.patches.size() + 3);
            }
        }
    }
    std::vector<std::pair<std::uint64_t, std::vector<ProgramUse>>> weighted;
    weighted.reserve(by_name.size());
    for (auto& [name, group] : by_name) weighted.push_back(std::move(group));
    std::stable_sort(weighted.begin(), weighted.end(),
                     [](const auto& a, const auto& b) { return a.first > b.first; });
    std::vector<std::vector<ProgramUse>> groups;
    groups.reserve(weighted.size());
    for (auto& [weight, uses] : weighted) groups.push_back(std::move(uses));
    return groups;
}

}  // namespace shaderpack
