#pragma once

#include "renderer/session/still.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {

/// A `#version 330 compatibility` stage.
std::string glsl(const std::string& declarations, const std::string& body);

/// A full-screen fragment stage that writes `value` to the buffers in `targets`, as in "0,4".
std::string writing(const std::string& targets, const std::string& value,
                    const std::string& declarations = "");

/// Renders a pack on llvmpipe at 16x16, in the `empty` scene changed by `scene`.
Rendering render_files(const Files& files, const std::string& scene = "",
                       std::vector<Probe> probes = {Probe()}, const Environment& environment = {});

/// The middle pixel of a probe's picture. Fails the test if there is none.
vec4 middle(const Rendering& rendering, std::size_t probe = 0);

/// The value of a vec4 expression in `final`.
vec4 in_final(const std::string& declarations, const std::string& value,
              const std::string& scene = "", const Environment& environment = {});

/// With the Iris that goes with it.
Environment on_minecraft(std::string_view version);

/// Fails the test unless every component is within `margin`.
void check_near(const vec4& actual, const vec4& expected, double margin = 1e-3);

std::vector<std::string> rules_of(const Rendering& rendering);

/// A pack that paints the left half of the screen by the option SHADE, and the right half black.
Files shade_pack(Files more = {});

/// Runs `render` on llvmpipe, by default at 32x18 in the `empty` scene.
ToolRun render_small(const TemporaryFolder& pack, Lines arguments);

/// What `render_small` wrote.
Image picture_in(const TemporaryFolder& pack);

Scene scene_from(const std::string& toml);

}  // namespace shaderpack::testing
