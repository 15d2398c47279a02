#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

const std::string race_storage =
    "#version 430 compatibility\nlayout(std430, binding = 0) buffer Data { float level, other; "
    "uint "
    "count; float cells[]; }; layout(rgba8) uniform image2D colorimg0; uniform sampler2D "
    "colortex0; uniform int frameCounter;\n";
const std::pair<std::string, std::string> race_properties{
    "shaders.properties", "iris.features.required = SSBO CUSTOM_IMAGES\nbufferObject.0 = 4096"};

Lines races_in_fragment(const std::string& body) {
    return findings_in(
        {race_properties,
         {"final.fsh", race_storage +
                           "void main() { ivec2 p = ivec2(gl_FragCoord.xy); float r = 0.0; " +
                           body + " gl_FragData[0] = vec4(r); }"}});
}

Lines races_in_compute(int size, const std::string& body) {
    return findings_in(
        {race_properties,
         {"final.fsh", plain_fragment},
         {"composite.csh",
          race_storage + "void main() { uint i = gl_GlobalInvocationID.x; " + body +
              " }\nconst ivec3 workGroups = ivec3(1, 1, 1);\nlayout(local_size_x = " +
              std::to_string(size) + ") in;"}});
}

TEST_CASE("storage may not be read while another invocation writes it", "[races]") {
    for (const char* body :
         {"if (p == ivec2(0)) level = 1.0; r = level;", "level = mix(level, 1.0, 0.1);",
          "level += 0.1;", "imageStore(colorimg0, p, texelFetch(colortex0, p - 1, 0));",
          "if (p.x == 0) cells[2] = 1.0; else r = cells[2];",
          "atomicAdd(count, 1u); r = float(count);", "cells[p.x] = cells[p.x + 1];",
          "imageStore(colorimg0, p, imageLoad(colorimg0, p + ivec2(1, 0)));",
          "if (p == ivec2(0)) imageStore(colorimg0, ivec2(0), vec4(1.0)); r = imageLoad(colorimg0, "
          "ivec2(0)).x;"}) {
        INFO(body);
        CHECK(races_in_fragment(body) == Lines{"storage-race final.fsh:3"});
    }
    CHECK(races_in_compute(64, "if (i > 9u) return; if (i == 0u) level = 1.0; cells[i] = level;") ==
          Lines{"storage-race composite.csh:3"});
}

TEST_CASE("an invocation may read what only it writes", "[races]") {
    for (const char* body :
         {"if (p == ivec2(0)) level = mix(level, 1.0, 0.1);",
          "if (p == ivec2(0)) level = 1.0; r = other;", "level = 1.0; r = level;",
          "if (p.x == 0) cells[2] = 1.0; r = cells[3];", "r = float(atomicAdd(count, 1u));",
          "if (uint(p.x) > count) atomicMax(count, uint(p.x));", "cells[p.x] += 1.0;",
          "imageStore(colorimg0, p, texelFetch(colortex0, p, 0));",
          "cells[p.x] = cells[p.x + 512];",
          "imageStore(colorimg0, p, imageLoad(colorimg0, p) * 0.5);",
          "if (frameCounter > 0) r = level; else if (p == ivec2(0)) level = 1.0;"}) {
        INFO(body);
        CHECK(races_in_fragment(body).empty());
    }
    CHECK(races_in_compute(1, "level += 1.0;").empty());
    CHECK(races_in_compute(64, "if (i != 0u) return; level += 1.0;").empty());
    CHECK(races_in_compute(
              64, "if (i == 0u) level = 1.0; memoryBarrier(); barrier(); cells[i] = level;")
              .empty());
}

}  // namespace
}  // namespace shaderpack::testing
