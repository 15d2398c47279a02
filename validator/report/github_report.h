#pragma once

#include <string>

#include "validator/finding.h"

namespace shaderpack {

/// One workflow command for each finding, which GitHub Actions shows as an annotation, then the
/// summary. No text from the pack can start a command of its own.
std::string github_report(const Report& report);

}  // namespace shaderpack
