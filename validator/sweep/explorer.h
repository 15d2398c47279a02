#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <vector>

#include "validator/check.h"
#include "validator/sweep/branch_solver.h"
#include "validator/sweep/code_change.h"
#include "validator/sweep/equivalence.h"
#include "validator/sweep/macro_change.h"

namespace shaderpack {

/// Chooses the settings under which to run one program or properties file, so that few runs stand
/// for every value, every pair of values and every branch.
class Explorer {
public:
    /// Checks the subject under some settings, and says what it saw.
    using Run = std::function<Observation(const Settings&)>;
    /// Told after a run that changed one option which values that run stands for.
    using OnValues = std::function<void(Change change, const ValueSet& values)>;

    /// `start` is the observation under `start_settings`, and must stay valid. Pairs need `macros`.
    Explorer(const OptionSpace& space, const MacroIndex* macros, const Settings& start_settings,
             const Observation& start, Run run);

    /// Of the options that fall to `shard`.
    void try_values(const OnValues& on_values = {}, Shard shard = {});
    /// After `try_values`.
    void try_pairs();
    /// Runs for each branch of the subject's file number `source` that no run has reached.
    void try_branches(std::size_t source, const BranchSolutions& solved);

    /// For each file, the conditions that some run has met, and how they came out.
    const std::vector<std::set<Branch>>& reached() const { return reached_; }

private:
    struct Single {
        Change change;
        Equivalence equivalence;
        Footprint footprint;
    };
    /// Pairs of values that are covered: any of the first option's with any of the second's.
    struct Rectangle {
        const ValueSet* first;
        const ValueSet* second;
    };

    Equivalence run(std::span<const Change> changes, bool only_those,
                    Footprint* footprint = nullptr);
    void note_branches(const Observation& observation);
    void find_footprint(Change change, const Observation& observation, Footprint& footprint) const;
    const ValueSet& values_of(const Equivalence& equivalence, std::uint32_t option) const;
    void cover_pair(std::uint32_t first, std::uint32_t second);

    const OptionSpace& space_;
    const MacroIndex* macros_;
    const Settings& start_settings_;
    const Observation& start_;
    Run run_;
    EquivalenceFinder finder_;
    Equivalence start_equivalence_;
    std::vector<std::optional<Outline>> outlines_;
    std::vector<std::vector<Single>> singles_;  ///< By option.
    std::vector<std::set<Branch>> reached_;
};

}  // namespace shaderpack
