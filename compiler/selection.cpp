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
    const SourceFile file(path.string(), read_text_file(path), Encoding::Utf8, {1});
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

std::pair<std::string, std::string> read_assignment(std::string_view text, const Options& options) {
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
    if (const auto listed = find_value(*option, value))
        return {std::string(name), std::string(*listed)};
    throw Failure("`{}` is not a value of {}; {}", value, name, describe_values(*option));
}

std::uint64_t weight_of(const Program& program) {
    return std::min(program.stages.back().file->lexed->pasted_bytes, limits::stage_bytes) *
           (program.patches.size() + 3);
}

}  // namespace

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
        assignments.push_back(read_assignment(text, pack.options));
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

std::vector<std::vector<ProgramUse>> group_programs(std::span<const Setup* const> setups,
                                                    unsigned threads) {
    struct Group {
        std::uint64_t weight = 0;
        std::vector<ProgramUse> uses;
    };
    std::map<std::string_view, Group> by_name;
    std::uint64_t total = 0;
    for (const Setup* setup : setups) {
        for (const auto& [folder, set] : setup->folders) {
            for (const Program& program : set.programs) {
                Group& group = by_name[program.name];
                group.uses.push_back({setup, &folder, &program});
                group.weight += weight_of(program);
                total += weight_of(program);
            }
        }
    }
    std::vector<Group> parts;
    for (auto& [name, group] : by_name) {
        std::vector<ProgramUse>& uses = group.uses;
        // Weights are rough, so none gets more than half of a thread's share.
        const std::size_t count =
            std::min<std::size_t>(group.weight * 2 * (threads - 1) / (total + 1) + 1, uses.size());
        if (count > 1) {
            std::stable_sort(uses.begin(), uses.end(),
                             [](const auto& a, const auto& b) { return *a.folder < *b.folder; });
        }
        for (std::size_t part = 0; part < count; ++part) {
            parts.push_back({group.weight / count,
                             {uses.data() + uses.size() * part / count,
                              uses.data() + uses.size() * (part + 1) / count}});
        }
    }
    std::stable_sort(parts.begin(), parts.end(),
                     [](const Group& a, const Group& b) { return a.weight > b.weight; });
    std::vector<std::vector<ProgramUse>> groups;
    groups.reserve(parts.size());
    for (Group& part : parts) groups.push_back(std::move(part.uses));
    return groups;
}

}  // namespace shaderpack
