#include "validator/sweep/option_encoding.h"

#include <bit>

namespace shaderpack {

const std::vector<OptionEncoding::Function>& OptionEncoding::cases(std::uint32_t option) {
    std::vector<Function>& cases = cases_[option];
    if (!cases.empty()) return cases;
    const auto count = static_cast<std::uint32_t>(space_.axes()[option].values.size());
    const auto first = static_cast<std::uint32_t>(bits_.size());
    const auto width = static_cast<std::uint32_t>(std::bit_width(count - 1));
    for (std::uint32_t bit = 0; bit < width; ++bit) bits_.push_back({option, 1U << bit});

    const std::uint32_t starting = space_.value_in(start_, option);
    cases.assign(count, DecisionDiagrams::always);
    for (std::uint32_t code = 1; code < count; ++code) {
        Function& spelt = cases[(starting + code) % count];
        for (std::uint32_t bit = width; bit-- > 0;) {
            const bool is_set = (code >> bit & 1) != 0;
            spelt = diagrams_.choose(diagrams_.variable(first + bit),
                                     is_set ? spelt : DecisionDiagrams::never,
                                     is_set ? DecisionDiagrams::never : spelt);
        }
        cases[starting] = diagrams_.without(cases[starting], spelt);
    }
    return cases;
}

std::vector<Change> OptionEncoding::solve(Function function) const {
    std::map<std::uint32_t, std::uint32_t> codes;
    for (const std::uint32_t variable : diagrams_.cheapest_solution(function))
        codes[bits_[variable].option] += bits_[variable].value;
    std::vector<Change> changes;
    for (const auto& [option, code] : codes) {
        const auto count = static_cast<std::uint32_t>(space_.axes()[option].values.size());
        if (code < count)
            changes.push_back({option, (space_.value_in(start_, option) + code) % count});
    }
    return changes;
}

}  // namespace shaderpack
