#pragma once

#include <map>
#include <vector>

#include "validator/sweep/decision_diagram.h"
#include "validator/sweep/option_space.h"

namespace shaderpack {

/// Gives each option a few variables that spell its value in binary. All false is the starting
/// value.
class OptionEncoding {
public:
    using Function = DecisionDiagrams::Function;

    OptionEncoding(DecisionDiagrams& diagrams, const OptionSpace& space, const Settings& start)
        : diagrams_(diagrams), space_(space), start_(start) {}

    /// For each of an option's values, when it has that one.
    const std::vector<Function>& cases(std::uint32_t option);

    /// A few changes that make `function` true.
    std::vector<Change> solve(Function function) const;

private:
    DecisionDiagrams& diagrams_;
    const OptionSpace& space_;
    const Settings& start_;
    std::map<std::uint32_t, std::vector<Function>> cases_;
    std::vector<Change> bits_;  ///< For each variable, its option and what it adds to the code.
};

}  // namespace shaderpack
