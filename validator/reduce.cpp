#include "validator/reduce.h"

#include <algorithm>
#include <map>

#include "compiler/source/parallel.h"
#include "validator/idle_programs.h"
#include "validator/sweep/player_choices.h"

namespace shaderpack {
namespace {

using Seen = std::map<Hash, Diagnostic>;

/// Repeats the step of a check that a trigger came from, under other settings.
class Prober {
public:
    explicit Prober(ProgramChecker& checker) : checker_(checker) {}

    /// The fault as it shows there, or null.
    const Diagnostic* shows(Hash fault, const Trigger& trigger, const Settings& settings,
                            const std::string& folder) {
        const bool is_program = trigger.source == Source::Program;
        Hash key = hash_of(folder, hash_of(is_program ? trigger.program : "",
                                           combine(reinterpret_cast<std::uintptr_t>(trigger.plan),
                                                   Hash(trigger.source))));
        for (const Setting& setting : settings)
            key = combine(key, Hash{setting.option.id()} << 32 | setting.value.id());
        const auto [seen, is_new] = seen_.try_emplace(key);
        if (is_new) {
            for (Diagnostic& each : run(trigger, settings, folder))
                seen->second.try_emplace(fault_key(each), std::move(each));
        }
        const auto found = seen->second.find(fault);
        return found != seen->second.end() ? &found->second : nullptr;
    }

private:
    Diagnostics run(const Trigger& trigger, const Settings& settings, const std::string& folder) {
        Diagnostics diagnostics;
        if (trigger.source == Source::IdMaps) {
            check_id_map_rules(*trigger.plan->pack, settings, diagnostics);
            return diagnostics;
        }
        const Configuration configuration(*trigger.plan->pack, settings);
        if (trigger.source == Source::Properties) {
            diagnostics = configuration.diagnostics;
            check_configuration_rules(configuration, diagnostics);
            return diagnostics;
        }
        const ProgramSet set = list_programs(configuration, folder);
        std::vector<std::shared_ptr<const ProgramResult>> results;
        std::vector<const ProgramFacts*> facts(set.programs.size());
        for (std::size_t i = 0; i < set.programs.size(); ++i) {
            const Program& program = set.programs[i];
            if (program.is_incomplete() ||
                (trigger.source == Source::Program && program.name != trigger.program))
                continue;
            CheckedProgram checked = checker_.check(configuration, settings, program);
            facts[i] = &results.emplace_back(checked.result)->facts;
            const Diagnostics own =
                soften_if_idle(checked.result->diagnostics, configuration, set, program,
                               results_under(checker_, configuration, settings));
            diagnostics.insert(diagnostics.end(), own.begin(), own.end());
            diagnostics.insert(diagnostics.end(), checked.of_directives.begin(),
                               checked.of_directives.end());
        }
        FrameDiagnostics of_frame;
        if (trigger.source == Source::Frame)
            check_frame_rules({configuration, set, facts}, of_frame);
        for (auto& [program, diagnostic] : of_frame) diagnostics.push_back(std::move(diagnostic));
        return diagnostics;
    }

    ProgramChecker& checker_;
    std::map<Hash, Seen> seen_;
};

/// Drops runs of settings, halving their length, so that a long file with one culprit takes few
/// tries.
void minimise(Hash fault, Trigger& trigger, Prober& prober) {
    const std::size_t before = trigger.settings.size();
    for (std::size_t length = before; length > 0;) {
        bool dropped = false;
        for (std::size_t first = 0; first < trigger.settings.size();) {
            Settings fewer = trigger.settings;
            const auto from = fewer.begin() + static_cast<std::ptrdiff_t>(first);
            fewer.erase(from,
                        from + static_cast<std::ptrdiff_t>(std::min(length, fewer.size() - first)));
            if (const Diagnostic* still = prober.shows(fault, trigger, fewer, trigger.folder)) {
                trigger.settings = std::move(fewer);
                trigger.diagnostic = *still;
                dropped = true;
            } else {
                first += length;
            }
        }
        if (length > 1 || !dropped) length /= 2;
    }
    if (trigger.settings.size() == before) return;
    std::erase_if(trigger.folders, [&](const std::string& folder) {
        return prober.shows(fault, trigger, trigger.settings, folder) == nullptr;
    });
}

void reduce(Hash key, Fault& fault, Prober& prober) {
    std::vector<Trigger>& triggers = fault.triggers;
    while (!triggers.empty() && triggers[0].is_tentative) {
        Trigger& first = triggers[0];
        const std::vector<Settings> ways = PlayerChoices(*first.plan).ways_to(first.settings);
        const auto way = std::ranges::find_if(ways, [&](const Settings& settings) {
            return prober.shows(key, first, settings, first.folder) != nullptr;
        });
        if (way != ways.end()) {
            first.settings = *way;
            if (first.source == Source::Frame) first.folders = {first.folder};
            fault.plans.insert(first.plan);
            fault.folders.insert(first.folders.begin(), first.folders.end());
            if (!first.program.empty()) fault.programs.insert(first.program);
            break;
        }
        triggers.erase(triggers.begin());
    }
    if (triggers.empty() || triggers[0].source == Source::Elsewhere) return;
    const bool is_profile_warning = triggers[0].diagnostic.severity != Severity::Error &&
                                    !triggers[0].profile.empty() &&
                                    triggers[0].plan->chosen.empty();
    if (!is_profile_warning) minimise(key, triggers[0], prober);
}

}  // namespace

void reduce_triggers(Findings& findings, std::span<ProgramChecker> checkers) {
    // Faults of one program are likely to need the same runs, so they go to one thread.
    std::map<std::string, std::vector<std::pair<Hash, Fault*>>> by_program;
    for (auto& [key, fault] : findings.faults()) {
        const Trigger& first = fault.triggers[0];
        if (first.is_tentative || !first.settings.empty())
            by_program[first.source == Source::Program ? first.program : first.folder].emplace_back(
                key, &fault);
    }
    std::vector<const std::vector<std::pair<Hash, Fault*>>*> groups;
    groups.reserve(by_program.size());
    for (const auto& [program, group] : by_program) groups.push_back(&group);
    parallel_for(groups.size(), checkers.size(), [&](std::size_t group, unsigned thread) {
        Prober prober(checkers[thread]);
        for (const auto& [key, fault] : *groups[group]) reduce(key, *fault, prober);
        checkers[thread].end_group();
    });
}

}  // namespace shaderpack
