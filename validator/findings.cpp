#include "validator/findings.h"

#include <algorithm>
#include <tuple>

#include "validator/trigger_wording.h"

namespace shaderpack {
namespace {

/// More than one is kept because a tentative one can fail to show the fault again.
constexpr std::size_t most_triggers = 3;

/// Simpler is: the usual target, fewer mods, fewer settings. The rest only makes the order total.
std::strong_ordering compare_simplicity(const Plan& plan, const Settings& settings,
                                        const Trigger& other) {
    const auto rank = [](const Plan& of, const Settings& under) {
        const Environment& environment = of.pack->environment;
        return std::tuple(environment.target.name != "iris", environment.mods.size(), under.size(),
                          std::string_view(environment.target.name),
                          environment.mods.empty() ? Mod() : environment.mods.back());
    };
    if (const auto order = rank(plan, settings) <=> rank(*other.plan, other.settings); order != 0)
        return order;
    for (std::size_t i = 0; i < settings.size(); ++i) {
        const auto text = [](const Setting& setting) {
            return std::pair(setting.option.text(), setting.value.text());
        };
        if (const auto order = text(settings[i]) <=> text(other.settings[i]); order != 0)
            return order;
    }
    return std::strong_ordering::equal;
}

/// Where a trigger belongs in a fault's list, and whether one with the same settings is there.
std::pair<std::size_t, bool> position_for(const Plan& plan, const Settings& settings,
                                          const std::vector<Trigger>& triggers) {
    for (std::size_t i = 0; i < triggers.size(); ++i) {
        if (const auto order = compare_simplicity(plan, settings, triggers[i]); order <= 0)
            return {i, order == 0};
    }
    return {triggers.size(), false};
}

std::size_t folder_rank(const Plan& plan, std::string_view folder) {
    return std::find_if(plan.dimensions.begin(), plan.dimensions.end(),
                        [&](const Dimension& each) { return each.folder == folder; }) -
           plan.dimensions.begin();
}

auto precedence(bool is_tentative, const Plan& plan, std::string_view folder,
                std::string_view program, std::string_view profile) {
    return std::tuple(is_tentative, folder_rank(plan, folder), program, profile);
}

void add_trigger(Fault& fault, Trigger trigger) {
    const auto [position, is_known] = position_for(*trigger.plan, trigger.settings, fault.triggers);
    if (!is_known) {
        fault.triggers.insert(fault.triggers.begin() + static_cast<std::ptrdiff_t>(position),
                              std::move(trigger));
        // Nothing after a certain trigger is needed.
        const auto certain = std::find_if(fault.triggers.begin(), fault.triggers.end(),
                                          [](const Trigger& each) { return !each.is_tentative; });
        if (certain != fault.triggers.end())
            fault.triggers.erase(certain + 1, fault.triggers.end());
        if (fault.triggers.size() > most_triggers)
            fault.triggers.erase(fault.triggers.begin() + most_triggers - 1);
        return;
    }
    Trigger& known = fault.triggers[position];
    const auto precedence_of = [](const Trigger& each) {
        return precedence(each.is_tentative, *each.plan, each.folder, each.program, each.profile);
    };
    if (precedence_of(trigger) < precedence_of(known)) std::swap(trigger, known);
    if (known.is_tentative == trigger.is_tentative) known.folders.merge(trigger.folders);
}

}  // namespace

Conditions of_kind(Conditions conditions, ConditionKind kind) {
    const auto kind_of = [](const std::string& name) {
        if (name == "profile") return ConditionKind::Profile;
        if (name == "dimension") return ConditionKind::Dimension;
        if (name == "state") return ConditionKind::State;
        const bool is_installed =
            name == "mod" || name == "target" || name == "mc" || name == "iris";
        return is_installed ? ConditionKind::Installation : ConditionKind::Setting;
    };
    std::erase_if(conditions, [&](const auto& each) { return kind_of(each.first) != kind; });
    return conditions;
}

std::size_t Report::count(Severity severity) const {
    return std::count_if(findings.begin(), findings.end(),
                         [&](const Finding& finding) { return finding.severity == severity; });
}

Hash fault_key(const Diagnostic& diagnostic) {
    const Place& place = diagnostic.place;
    const Hash where = hash_of(place.file, combine(Hash{place.line} << 32 | place.column,
                                                   static_cast<Hash>(diagnostic.severity)));
    // One error can be worded with different types under different settings.
    const bool known_by_place = diagnostic.severity == Severity::Error && place.length > 0;
    return combine(combine(where, static_cast<Hash>(diagnostic.rule)),
                   known_by_place ? 0 : diagnostic.message.hash());
}

void Findings::add(const Diagnostics& diagnostics, const Sighting& sighting) {
    for (const Diagnostic& diagnostic : diagnostics) add(diagnostic, sighting);
}

void Findings::add(const Diagnostic& diagnostic, const Sighting& sighting) {
    static const Settings defaults;
    static const std::string none;
    const Setup* setup = sighting.trial == nullptr ? sighting.setup : nullptr;
    const Settings& settings = sighting.trial != nullptr ? *sighting.trial
                               : setup != nullptr        ? setup->configuration.settings
                                                         : defaults;
    const std::string& folder = sighting.folder != nullptr ? *sighting.folder : none;
    const std::string& program = sighting.program != nullptr ? sighting.program->name : none;
    const std::string& profile = setup != nullptr ? setup->profile : none;

    Fault& fault = faults_[fault_key(diagnostic)];
    if (!sighting.is_tentative) {
        fault.plans.insert(sighting.plan);
        if (setup != nullptr) fault.setups.insert(setup);
        if (sighting.folder != nullptr) fault.folders.insert(folder);
        if (!program.empty()) fault.programs.insert(program);
    }
    // Most sightings add nothing more, so the trigger is built only if it would be kept.
    const auto [position, is_known] = position_for(*sighting.plan, settings, fault.triggers);
    if (position > 0 && !fault.triggers[position - 1].is_tentative) return;
    if (is_known && !sighting.is_tentative) {
        Trigger& known = fault.triggers[position];
        if (precedence(known.is_tentative, *known.plan, known.folder, known.program,
                       known.profile) <=
            precedence(false, *sighting.plan, folder, program, profile)) {
            if (sighting.folder != nullptr) known.folders.insert(folder);
            return;
        }
    }
    Trigger trigger{sighting.plan, settings, profile,   sighting.source, sighting.is_tentative, {},
                    folder,        program,  diagnostic};
    if (sighting.folder != nullptr) trigger.folders = {folder};
    add_trigger(fault, std::move(trigger));
}

void Findings::merge(Findings&& other) {
    for (auto& [key, theirs] : other.faults_) {
        Fault& fault = faults_[key];
        for (Trigger& trigger : theirs.triggers) add_trigger(fault, std::move(trigger));
        fault.plans.merge(theirs.plans);
        fault.setups.merge(theirs.setups);
        fault.folders.merge(theirs.folders);
        fault.programs.merge(theirs.programs);
    }
}

std::vector<Finding> Findings::finish() const {
    std::vector<Finding> findings;
    for (const auto& [key, fault] : faults_) {
        if (!fault.triggers.empty()) findings.push_back(describe_fault(fault));
    }
    std::sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        const auto order =
            std::tie(a.severity, a.place, a.rule) <=> std::tie(b.severity, b.place, b.rule);
        return order != 0 ? order < 0 : a.message.text() < b.message.text();
    });
    return findings;
}

}  // namespace shaderpack
