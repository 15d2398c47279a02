#pragma once

#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/json.h"

namespace shaderpack::testing {

inline constexpr int profiled_pixels = 128 * 64;

/// Runs `profile` on llvmpipe at 128x64. Unless a scene is named, no geometry is drawn.
inline ToolRun run_profile(Files files, Lines arguments = {}) {
    if (!contains(arguments, "--scene")) {
        files["shaders.properties"] += "\nskipAllRendering = true\n";
        arguments.insert(arguments.end(), {"--scene", "empty"});
    }
    const TemporaryFolder pack(with_vertex_stages(files));
    arguments.insert(arguments.begin(), {"profile", pack.path(), "--software", "--size", "128x64"});
    return run(arguments);
}

inline Json profile_json(const Files& files, Lines arguments = {}) {
    arguments.insert(arguments.end(), {"--format", "json"});
    const ToolRun result = run_profile(files, arguments);
    INFO(result.out << result.err);
    REQUIRE(result.status == 0);
    Json json = Json::parse(result.out);
    CHECK(json["remarks"] == Json::array());
    return json;
}

/// Null if nothing was charged to it.
inline Json line_in(const Json& profile, const std::string& file, int line) {
    for (const Json& each : profile["lines"]) {
        if (each["file"] == "shaders/" + file && each["line"] == line) return each;
    }
    return {};
}

}  // namespace shaderpack::testing
