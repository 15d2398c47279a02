#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "validator/check.h"
#include "validator/findings.h"
#include "validator/program_checker.h"

namespace shaderpack {

/// The pack's installation with each further mod that the pack has code for, one at a time.
std::vector<Environment> with_supported_mods(const Pack& pack);

/// Checks the plans under the settings that stand for all others, to the depth in `options`, with
/// one checker a thread. Adds the names of the programs that it compiles to `programs`.
SweepCoverage sweep(std::span<const Plan* const> plans, const CheckOptions& options,
                    std::span<ProgramChecker> checkers, Findings& findings,
                    std::set<std::string>& programs);

}  // namespace shaderpack
