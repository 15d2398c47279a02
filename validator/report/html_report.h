#pragma once

#include <string>

#include "validator/finding.h"

namespace shaderpack {

/// By which an earlier page is known, and may be replaced.
inline constexpr std::string_view html_report_title = "<title>Findings of shaderpack check</title>";

/// A page of the findings, those with pictures first. It expects each picture's file beside it.
std::string html_report(const Report& report);

}  // namespace shaderpack
