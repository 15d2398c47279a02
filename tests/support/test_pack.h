#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "compiler/selection.h"
#include "validator/finding.h"

namespace shaderpack::testing {

/// Texts by path from `shaders/`. A path that starts with `/` is from the pack's root instead.
using Files = std::map<std::string, std::string>;

// These two are inline so that they are ready before any test file's own constants.

/// A full-screen vertex stage that writes `uv`.
inline const std::string plain_vertex = R"(#version 330 compatibility
out vec2 uv;
void main() {
    gl_Position = ftransform();
    uv = gl_MultiTexCoord0.xy;
}
)";

/// A fragment stage that uses nothing.
inline const std::string plain_fragment = R"(#version 330 compatibility
void main() { gl_FragData[0] = vec4(1.0); }
)";

PackFiles files_in_memory(const Files& files);

/// `files`, plus `plain_vertex` for each `.fsh` that has no `.vsh`.
Files with_vertex_stages(Files files);

/// As `--iris`, `--mc` and `--target` choose it. The first two may be empty.
Environment installation(std::string_view iris, std::string_view minecraft = "",
                         std::string_view target = "iris");

std::unique_ptr<Pack> load(const Files& files, const Environment& environment = {});

/// Checks `with_vertex_stages(files)`.
Report check_files(const Files& files, const Selection& selection = {},
                   const Environment& environment = {});

/// One "rule file:line" for each finding of a severity, with the file from `shaders/`.
std::vector<std::string> brief(const Report& report, Severity severity = Severity::Error);

/// `brief(check_files(files))`.
std::vector<std::string> errors_in(const Files& files);

using Lines = std::vector<std::string>;

}  // namespace shaderpack::testing
