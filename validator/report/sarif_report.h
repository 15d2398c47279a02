#pragma once

#include <string>
#include <string_view>

#include "validator/finding.h"

namespace shaderpack {

/// The report as SARIF 2.1.0, with paths from the repository's root. Waived findings are left out
/// and counted in the summary, because GitHub would raise alerts for them.
std::string sarif_report(const Report& report, std::string_view tool_version);

}  // namespace shaderpack
