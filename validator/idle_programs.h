#pragma once

#include <functional>

#include "validator/program_checker.h"

namespace shaderpack {

/// The result for another program of the set; null if it cannot be had.
using ResultOf = std::function<std::shared_ptr<const ProgramResult>(const Program&)>;

/// Checks them on demand.
ResultOf results_under(ProgramChecker& checker, const Configuration& configuration,
                       const Settings& settings);

/// A program's diagnostics, with its errors as warnings if the loader never compiles it. The other
/// programs are asked about only where that could be so.
Diagnostics soften_if_idle(Diagnostics diagnostics, const Configuration& configuration,
                           const ProgramSet& set, const Program& program,
                           const ResultOf& result_of);

}  // namespace shaderpack
