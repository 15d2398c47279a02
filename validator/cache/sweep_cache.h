#pragma once

#include "compiler/spirv/memo.h"
#include "validator/sweep/plan_sweep.h"

namespace shaderpack {

/// As for a program's result.
SweptProgram relocated(SweptProgram swept, const std::map<Location, std::string>& before,
                       const Pack& pack);

/// Keeps what the sweep of each of a plan's programs gave, so that an edit costs only the programs
/// that include the file. Threads may share it.
class SweepCache {
public:
    /// For a sweep that has its seeds. Both must outlive it.
    SweepCache(const PlanSweep& sweep, Memo& memo);

    std::optional<SweptProgram> recall(const ProgramSeed& seed, bool is_own) const;
    void keep(const ProgramSeed& seed, bool is_own, const SweptProgram& swept) const;

private:
    const PlanSweep& sweep_;
    Memo& memo_;
    std::map<Location, std::string> files_;
    std::map<const ProgramSeed*, LastingKey> keys_;
};

}  // namespace shaderpack
