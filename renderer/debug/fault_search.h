#pragma once

#include "renderer/debug/trials.h"

namespace shaderpack {

/// A fault that was shown to change what a pass gives out.
struct ProvenFault {
    /// Null where no operation is to blame: the value overflowed, or came in with the inputs.
    const CheckSite* site = nullptr;
    const CheckSite* caller = nullptr;
    const CheckedOutput* output = nullptr;  ///< One that a NaN or an infinity reaches.
    const Texture* target = nullptr;        ///< Of that output.
    std::optional<vec3> operands;
    std::optional<ivec2> pixel;  ///< Which had those operands, from the top left.
    std::size_t count = 0;       ///< Of invocations.
    std::vector<ivec2> pixels;
};

/// Finds out by experiment which faults of a pass matter. It runs the twin with one fault at a time
/// let through, and sees whether the result changes.
class FaultSearch {
public:
    /// All of these must outlive it.
    FaultSearch(TrialBench& bench, const PassRun& run, const Twin& twin,
                const InstrumentedProgram& checked, Suspicion suspicion);

    /// One for each site that `is_wanted` and that matters.
    std::vector<ProvenFault> find_operations(
        const std::function<bool(const CheckSite&)>& is_wanted);
    std::vector<ProvenFault> find_unset_variables();
    /// What is wrong even when every site behaves.
    std::optional<ProvenFault> find_unexplained() const;

private:
    TrialTally attempt(Trial trial);
    bool matters(const TrialTally& tally) const;
    /// Of the last attempt.
    ProvenFault describe(const TrialTally& tally, std::span<const std::uint32_t> marks,
                         std::span<const std::uint32_t> unmarked) const;
    void bisect(std::span<const SiteId> ids, std::vector<ProvenFault>& found);

    TrialBench& bench_;
    const PassRun& run_;
    const Twin& twin_;
    const InstrumentedProgram& checked_;
    Suspicion suspicion_;
    TrialTally harmless_;
    std::vector<std::uint32_t> harmless_marks_;
};

}  // namespace shaderpack
