#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/console.h"
#include "validator/finding.h"

namespace shaderpack {

ExitStatus status_of(const Report& report);
ExitStatus status_denying_warnings(const Report& report);

/// Prints a report in one of `check`'s formats, and returns its status. `facts` join a JSON
/// summary.
ExitStatus print_report(const Report& report, std::string_view format, const Console& console,
                        const std::vector<std::pair<std::string, std::string>>& facts = {});

}  // namespace shaderpack
