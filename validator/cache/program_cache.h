#pragma once

#include <map>
#include <span>

#include "compiler/selection.h"
#include "validator/cache/cache_entry.h"
#include "validator/program_checker.h"

namespace shaderpack {

/// All that checking one program under one setup gives.
struct ProgramOutcome {
    std::shared_ptr<const ProgramResult> result;
    Diagnostics of_directives;
};
using ProgramOutcomes = std::map<const Program*, ProgramOutcome>;

/// Keeps each program's outcome, so that an edit costs only the programs that include the file.
class ProgramCache {
public:
    /// The plans must outlive it.
    ProgramCache(CacheEntry entry, std::span<const Plan* const> plans);

    /// For the programs whose files, settings and installation are those of the run that was kept.
    ProgramOutcomes recall() const;
    void keep(const ProgramOutcomes& outcomes) const;

private:
    struct PlanKeys {
        const Pack* pack;
        std::vector<std::pair<const Program*, LastingKey>> programs;
    };

    CacheEntry entry_;
    std::map<LastingKey, PlanKeys> plans_;  ///< By all that their programs share.
};

}  // namespace shaderpack
