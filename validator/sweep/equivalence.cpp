#include "validator/sweep/equivalence.h"

#include <algorithm>

#include "compiler/preprocess/condition.h"
#include "compiler/source/text.h"
#include "validator/sweep/logic.h"
#include "validator/sweep/value_flow.h"

namespace shaderpack {

using Operand = Condition::Operand;

/// Narrows the options' sets by each comparison in a condition. Going by comparisons, and not by
/// the whole condition, keeps one option's set true when another changes.
class EquivalenceFinder::Narrowing {
public:
    Narrowing(EquivalenceFinder& finder, const Settings& settings, Equivalence& result)
        : finder_(finder), settings_(settings), result_(result) {}

    static Symbol symbol(const Operand& operand) { return operand.token; }
    static bool either(bool /*left*/, bool /*right*/) { return true; }
    static bool both(bool /*left*/, bool /*right*/) { return true; }
    static bool negated(bool /*operand*/) { return true; }

    bool atom(std::span<const Operand> operands) {
        options_.clear();
        for (const Operand& operand : operands) {
            if (operand.option) add_once(options_, *finder_.space_.find(operand.option));
        }
        for (const std::uint32_t option : options_) {
            const auto set = result_.values.find(option);
            if (set == result_.values.end()) continue;
            const ValueSet& satisfying = finder_.values_that_satisfy(operands, option);
            set->second.keep(satisfying,
                             satisfying.has(finder_.space_.value_in(settings_, option)));
            for (const std::uint32_t other : options_) {
                if (option < other) result_.compared_together.emplace(option, other);
            }
        }
        return true;
    }

private:
    EquivalenceFinder& finder_;
    const Settings& settings_;
    Equivalence& result_;
    std::vector<std::uint32_t> options_;
};

Equivalence EquivalenceFinder::find(const Observation& observation, const Settings& settings,
                                    std::span<const Change> only) {
    Equivalence result;
    std::optional<std::vector<Symbol>> sensitive;
    bool has_choices = false;
    const auto start = [&](std::uint32_t option) {
        const OptionSpace::Axis& axis = space_.axes()[option];
        const std::uint32_t value = space_.value_in(settings, option);
        bool is_alone = axis.kinds.size() == axis.values.size();
        if (!is_alone && !sensitive) sensitive = value_sensitive_macros(observation);
        is_alone = is_alone || contains(*sensitive, axis.name);
        has_choices |= !is_alone;
        result.values.try_emplace(option, is_alone ? ValueSet::only(value, axis.values.size())
                                                   : axis.kinds[axis.kind_of[value]]);
    };
    for (const auto& source : observation.sources) {
        for (const Change& change : only) {
            if (std::binary_search(source->options.begin(), source->options.end(),
                                   space_.axes()[change.option].name))
                start(change.option);
        }
        for (std::size_t i = 0; only.empty() && i < source->options.size(); ++i)
            start(*space_.find(source->options[i]));
    }
    if (!has_choices) return result;

    Narrowing narrowing(*this, settings, result);
    for (const auto& source : observation.sources) {
        for (const Condition& condition : source->conditions) {
            if (!condition.operands.empty())
                fold_condition(std::span(condition.operands), narrowing);
        }
    }
    std::erase_if(result.values, [](const auto& entry) { return !entry.second.first_missing(); });
    return result;
}

const ValueSet& EquivalenceFinder::values_that_satisfy(std::span<const Operand> atom,
                                                       std::uint32_t option) {
    const OptionSpace::Axis& axis = space_.axes()[option];
    // One value can be several tokens, as `-1` is; its last stands for them all.
    const auto is_value = [&](std::size_t at) {
        return at < atom.size() && atom[at].option == axis.name;
    };
    const auto is_inside_value = [&](std::size_t at) { return is_value(at) && is_value(at + 1); };
    Hash key = option;
    for (std::size_t at = 0; at < atom.size(); ++at) {
        if (!is_inside_value(at)) key = combine(key, is_value(at) ? 0 : atom[at].token.id());
    }
    if (const auto known = satisfying_.find(key); known != satisfying_.end()) return known->second;

    ValueSet satisfying(axis.values.size());
    std::vector<Token> tokens;
    std::vector<Oddity> ignored;
    for (std::size_t value = 0; value < axis.values.size(); ++value) {
        const std::vector<Token>& body = axis.values[value].macro->body;
        tokens.clear();
        for (std::size_t at = 0; at < atom.size(); ++at) {
            if (!is_value(at)) tokens.push_back({atom[at].token});
            if (is_value(at) && !is_inside_value(at))
                tokens.insert(tokens.end(), body.begin(), body.end());
        }
        if (evaluate_condition(tokens, {}, "", ignored)) satisfying.add(value);
    }
    return satisfying_[key] = std::move(satisfying);
}

}  // namespace shaderpack
