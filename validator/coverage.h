#pragma once

#include <span>

#include "compiler/selection.h"
#include "validator/finding.h"

namespace shaderpack {

/// Counts what checking the plans covers, and names each program file that it never compiles, with
/// the reason.
Coverage describe_coverage(std::span<const Plan* const> plans);

}  // namespace shaderpack
