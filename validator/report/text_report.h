#pragma once

#include <string>

#include "validator/finding.h"

namespace shaderpack {

/// The summary alone, without colour.
std::string text_summary(const Report& report);

/// The findings alone.
std::string text_findings(const Report& report, bool color);

/// Each finding with its source line underlined, then a summary. `color` adds terminal escapes; no
/// text from the pack can.
std::string text_report(const Report& report, bool color);

/// A line for each finding, then the summary.
std::string concise_report(const Report& report, bool color);

/// A line for each rule, then the summary.
std::string statistics_report(const Report& report, bool color);

}  // namespace shaderpack
