#pragma once

#include "renderer/testing/test_run.h"

namespace shaderpack {

/// JUnit XML, with a suite for each file.
std::string junit_report(std::span<const TestResult> results);

/// Writes index.html, failures first, and the pictures that it shows into `folder`.
void write_html_report(std::span<const TestResult> results, const std::filesystem::path& folder);

}  // namespace shaderpack
