#pragma once

#include <set>
#include <span>
#include <string>

#include "compiler/selection.h"
#include "validator/finding.h"

namespace shaderpack {

/// Counts what checking the plans covers, and names each program file that it never compiles, with
/// the reason.
Coverage describe_coverage(std::span<const Plan* const> plans,
                           const std::set<std::string>& swept_programs);

}  // namespace shaderpack
