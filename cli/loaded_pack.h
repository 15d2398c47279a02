#pragma once

#include "cli/pack_arguments.h"
#include "cli/plans.h"
#include "validator/check.h"

namespace shaderpack {

/// The pack that the arguments name, ready for each chosen target. Throws `Failure`.
class LoadedPack {
public:
    LoadedPack(const PackArguments& arguments, const Console& console)
        : LoadedPack(arguments, PackFiles::open(arguments.path), console) {}
    LoadedPack(const PackArguments& arguments, const PackFiles& files, const Console& console);

    /// For the first target.
    const Pack& pack() const { return *plan().pack; }
    const Plan& plan() const { return *plans_.all().front(); }

    Report check(ProgramCheck further = {}) const;

private:
    CheckOptions options_;
    bool has_budgets_ = true;
    std::optional<CacheEntry> budgets_cache_;
    BaselineChoice baseline_;
    Plans plans_;
};

}  // namespace shaderpack
