#pragma once

#include "validator/sweep/plan_sweep.h"

namespace shaderpack {

/// Which programs cannot tell that a mod is there, so that their sweep without it stands for both.
class ModEffect {
public:
    /// The sweeps must differ only in their mods, and outlive it.
    ModEffect(PlanSweep& without, PlanSweep& with);

    /// What sweeping `seed` would give, if it is what `twin` gave without the mod.
    std::optional<SweptProgram> borrow(const ProgramSeed& seed, const ProgramSeed& twin,
                                       const SweptProgram& swept) const;
    const PlanSweep& without() const { return without_; }

private:
    bool names_mod(const LexedFile* file) const;
    bool is_unaffected(const GraphFile& file);
    bool has_same_options();
    bool is_patched_alike(const ProgramSeed& seed, const ProgramSeed& twin,
                          std::span<const Change> changes) const;

    PlanSweep& without_;
    PlanSweep& with_;
    SymbolMap<bool> is_mods_;               ///< The macros and uniforms that it adds or changes.
    std::vector<std::uint32_t> positions_;  ///< With the mod, of each option without it.
    std::map<const GraphFile*, bool> unaffected_;  ///< Empty if it affects every program.
    std::map<Location, std::string> files_;
};

}  // namespace shaderpack
