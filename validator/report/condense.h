#pragma once

#include <span>

#include "validator/finding.h"

namespace shaderpack {

/// A report as an author reads it: one finding for each cause, with the worst first, and with each
/// message cut to a line. Suppressions, baselines and editors go by the findings as they were.
Report condensed(Report report);

/// Sets aside the findings of every other rule. With no rules, it does nothing.
void select_rules(Report& report, std::span<const Rule> rules);

struct RuleCount {
    Severity severity;
    Rule rule;
    std::size_t findings = 0;
    std::size_t safe_fixes = 0;
    std::size_t unsafe_fixes = 0;
};

/// The commonest first.
std::vector<RuleCount> count_by_rule(const Report& report);

}  // namespace shaderpack
