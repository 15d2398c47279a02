#include <fmt/core.h>

#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("the first NaN or infinity is traced to its pass and pixel") {
    const auto message_for = [](const std::string& format, const std::string& bits) {
        const Files files = {
            {"deferred.fsh",
             writing("4",
                     "vec4(0, 0, ivec2(gl_FragCoord.xy) == ivec2(3, 5) ? uintBitsToFloat(" + bits +
                         ") : 1.0, 1)",
                     "/*\nconst int colortex4Format = " + format + ";\n*/")},
            {"final.fsh", writing("0", "texture(colortex4, gl_FragCoord.xy / 16.0)",
                                  "uniform sampler2D colortex4;")}};
        const Rendering rendering = render_files(files);
        REQUIRE(rules_of(rendering) == Lines{"non-finite-value"});
        return rendering.diagnostics[0].message.text();
    };
    for (const char* format : {"RGBA32F", "RGB16F", "R11F_G11F_B10F"}) {
        CHECK(message_for(format, "0x7FC00000u")
                  .starts_with("deferred wrote NaN to colortex4 at pixel (3, 5) on frame 1"));
    }
    CHECK(message_for("RGBA16F", "0x7F800000u").starts_with("deferred wrote infinity"));
}

TEST_CASE("every channel is searched for NaNs, up to the last pixel of a buffer of odd size") {
    for (const auto& [format, channels] :
         {std::pair("R16F", 1), {"RG32F", 2}, {"R11F_G11F_B10F", 3}, {"RGBA16F", 4}}) {
        for (int channel = 0; channel < channels; ++channel) {
            const Rendering rendering = render_files(
                {{"shaders.properties", "size.buffer.colortex4=37 9\n"},
                 {"composite.fsh",
                  glsl(
                      fmt::format("/* RENDERTARGETS: 4 */\n/*\nconst int colortex4Format = {};\n*/",
                                  format),
                      fmt::format(
                          "gl_FragData[0] = vec4(1); if (gl_FragCoord.x + gl_FragCoord.y > 43.5) "
                          "gl_FragData[0][{}] = uintBitsToFloat(0x7FC00000u);",
                          channel))}});
            CAPTURE(format, channel);
            REQUIRE(rendering.diagnostics.size() == 1);
            CHECK(rendering.diagnostics[0].message.text().ends_with(
                "(36, 7) on frame 1; 3 such pixels in all"));
        }
    }
}

}  // namespace
}  // namespace shaderpack::testing
