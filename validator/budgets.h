#pragma once

#include "compiler/selection.h"
#include "compiler/spirv/memo.h"
#include "validator/finding.h"

namespace shaderpack {

/// Holds each setup of a plan to the budgets in shaderpack.toml, and adds what it finds to the
/// report. Costs nothing if there are none. Throws `Failure` if they are malformed.
void check_budgets(const Plan& plan, unsigned threads, Memo& memo, Report& report);

}  // namespace shaderpack
