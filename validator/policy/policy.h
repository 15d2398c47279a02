#pragma once

#include <filesystem>
#include <string>

#include "compiler/pack/pack.h"
#include "validator/finding.h"
#include "validator/policy/check_scope.h"
#include "validator/policy/rule_levels.h"

namespace shaderpack {

struct BaselineChoice {
    std::string file;     ///< Empty for the pack's own, if it has one.
    bool write = false;   ///< Record the findings in it first.
    bool ignore = false;  ///< Use none.
};

/// What a pack's authors want to hear about: rule levels, suppression comments and a baseline.
class Policy {
public:
    /// Throws `Failure` for a bad level or baseline, so construct it before a long check. The pack
    /// must outlive it.
    explicit Policy(const Pack& pack, const BaselineChoice& choice = {});

    /// Changes the findings' levels, and moves those that are silenced to `Report::waived`. Writes
    /// the baseline if that was chosen.
    Report apply(Report report, const CheckScope& scope) const;

private:
    void apply_baseline(Report& report, const CheckScope& scope) const;

    const Pack& pack_;
    RuleLevels levels_;
    Baseline baseline_;
    std::filesystem::path baseline_to_write_;
};

/// The findings that stop the pack loading, although the policy hides them or lowers their level.
std::vector<const Finding*> tolerated_errors(const Report& report);

/// How many findings each kind of waiver hides.
std::size_t count_waived(const Report& report, Waiver waiver);

}  // namespace shaderpack
