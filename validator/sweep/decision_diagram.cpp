#include "validator/sweep/decision_diagram.h"

#include <algorithm>

namespace shaderpack {
namespace {

Hash key_of(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    return combine(Hash{a} << 32 | b, c);
}

}  // namespace

DecisionDiagrams::Function DecisionDiagrams::node(std::uint32_t number, Function low,
                                                  Function high) {
    if (low == high) return low;
    const auto [known, is_new] =
        by_content_.try_emplace(key_of(number, low, high), static_cast<Function>(nodes_.size()));
    if (is_new)
        nodes_.push_back({number, low, high, std::min(nodes_[low].cost, nodes_[high].cost + 1)});
    return known->second;
}

DecisionDiagrams::Function DecisionDiagrams::choose(Function condition, Function then,
                                                    Function otherwise) {
    if (condition == always || then == otherwise) return then;
    if (condition == never) return otherwise;
    if (then == always && otherwise == never) return condition;
    const Hash key = key_of(condition, then, otherwise);
    if (const auto known = chosen_.find(key); known != chosen_.end()) return known->second;

    const std::uint32_t top =
        std::min({nodes_[condition].variable, nodes_[then].variable, nodes_[otherwise].variable});
    const auto side = [&](bool high) {
        const auto follow = [&](Function function) {
            const Node& at = nodes_[function];
            return at.variable != top ? function : high ? at.high : at.low;
        };
        return choose(follow(condition), follow(then), follow(otherwise));
    };
    const Function low = side(false);
    const Function result = node(top, low, side(true));
    return chosen_[key] = result;
}

std::vector<std::uint32_t> DecisionDiagrams::cheapest_solution(Function function) const {
    std::vector<std::uint32_t> variables;
    while (function != always) {
        const Node& at = nodes_[function];
        const bool is_set = nodes_[at.low].cost > at.cost;
        if (is_set) variables.push_back(at.variable);
        function = is_set ? at.high : at.low;
    }
    return variables;
}

}  // namespace shaderpack
