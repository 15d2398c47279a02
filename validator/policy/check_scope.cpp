#include "validator/policy/check_scope.h"

#include <algorithm>

#include "compiler/source/text.h"
#include "validator/trigger_wording.h"

namespace shaderpack {

namespace {

bool has_settings(const Plan& plan, const BaselineEntry::Details& entry) {
    Settings wanted;
    for (const auto& [name, value] : of_kind(entry.when, ConditionKind::Setting))
        plan.pack->options.set(wanted, name, value);
    const bool is_whole_profile = of_kind(entry.when, ConditionKind::Setting).empty() &&
                                  !of_kind(entry.when, ConditionKind::Profile).empty();
    return std::ranges::any_of(plan.setups, [&](const Setup& setup) {
        return (plan.chosen.empty() && contains(entry.profiles, setup.profile)) ||
               (!is_whole_profile && same_settings(setup.configuration.settings, wanted));
    });
}

bool has_dimension(const Plan& plan, const BaselineEntry::Details& entry) {
    return entry.dimensions.empty() ||
           std::ranges::any_of(plan.dimensions, [&](const Dimension& each) {
               return contains(entry.dimensions, each.name);
           });
}

}  // namespace

bool CheckScope::is_partial() const {
    const Plan& plan = *plans.front();
    return is_shard || !plan.chosen.empty() || plan.setups.size() <= plan.pack->profiles.size() ||
           std::ranges::any_of(plan.pack->dimensions.dimensions, [&](const Dimension& each) {
               return !contains(plan.dimensions, each);
           });
}

bool CheckScope::covers(const BaselineEntry& entry) const {
    const std::optional<Rule> rule = parse_rule(entry.rule);
    if (!has_driver &&
        (rule == Rule::DriverError || rule == Rule::DriverLimit || rule == Rule::DriverAccepts))
        return false;
    if (!has_budgets && (rule == Rule::OverBudget || rule == Rule::FunctionBudget)) return false;
    // An entry does not say which world showed it.
    if (rule == Rule::UnmappedBlock) return false;
    if (rule == Rule::DormantOption && (sweep == SweepDepth::None || is_partial())) return false;
    if (!entry.details) {
        // It does not say what showed it, so only a run that tries everything will do.
        return sweep == SweepDepth::Pairs && !is_partial() &&
               std::ranges::all_of(target_names(), [&](const std::string& name) {
                   return std::ranges::any_of(plans, [&](const Plan* plan) {
                       return plan->pack->environment.target.name == name;
                   });
               });
    }
    const BaselineEntry::Details& details = *entry.details;
    for (const auto& [name, state] : of_kind(details.when, ConditionKind::State)) {
        if (states == nullptr || (!states->empty() && !contains(*states, state))) return false;
    }
    const bool sweeps_as_far = sweep != SweepDepth::None && sweep >= details.sweep && !is_partial();
    return std::ranges::any_of(plans, [&](const Plan* plan) {
        return installation_conditions(*plan->pack) ==
                   of_kind(details.when, ConditionKind::Installation) &&
               has_dimension(*plan, details) && (sweeps_as_far || has_settings(*plan, details));
    });
}

}  // namespace shaderpack
