#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include <tsl/robin_map.h>

#include "validator/sweep/observation.h"
#include "validator/sweep/option_space.h"

namespace shaderpack {

/// The settings that one run stands for: those that choose the same branches and cannot differ to
/// the compiler.
struct Equivalence {
    /// For each option, the values that could replace its own. One that is absent could have any.
    std::map<std::uint32_t, ValueSet> values;
    /// Options that meet in one comparison, as in `A + B > 3`. Each set above holds only while the
    /// other option keeps its value. The lower position is first.
    std::set<std::pair<std::uint32_t, std::uint32_t>> compared_together;
};

class EquivalenceFinder {
public:
    explicit EquivalenceFinder(const OptionSpace& space) : space_(space) {}

    /// Looks at every option, or only at those that `only` changes.
    Equivalence find(const Observation& observation, const Settings& settings,
                     std::span<const Change> only = {});

private:
    class Narrowing;

    /// The values of an option for which a comparison is true.
    const ValueSet& values_that_satisfy(std::span<const Condition::Operand> atom,
                                        std::uint32_t option);

    const OptionSpace& space_;
    tsl::robin_map<Hash, ValueSet> satisfying_;
};

}  // namespace shaderpack
