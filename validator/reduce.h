#pragma once

#include <span>

#include "validator/findings.h"
#include "validator/program_checker.h"

namespace shaderpack {

/// Cuts each fault's settings down until none can be dropped, and drops tentative faults that do
/// not show again. A warning that a profile shows keeps the profile as its trigger. One checker a
/// thread.
void reduce_triggers(Findings& findings, std::span<ProgramChecker> checkers);

}  // namespace shaderpack
