#pragma once

#include <string>
#include <utility>
#include <vector>

#include "validator/finding.h"

namespace shaderpack {

/// The format is described in docs/commands.md. `extra` adds text fields to the summary.
std::string json_report(const Report& report,
                        const std::vector<std::pair<std::string, std::string>>& extra = {});

}  // namespace shaderpack
