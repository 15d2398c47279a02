#include "renderer/gl/non_finite.h"

#include <epoxy/gl.h>

#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a value too large for its buffer is traced to its pass and pixel") {
    const Rendering rendering = render_files(
        {{"deferred.fsh",
          writing("4", "vec4(0, 0, ivec2(gl_FragCoord.xy) == ivec2(3, 5) ? 1e6 : 1.0, 1)",
                  "/*\nconst int colortex4Format = RGBA16F;\n*/")},
         {"final.fsh", writing("0", "texture(colortex4, gl_FragCoord.xy / 16.0)",
                               "uniform sampler2D colortex4;")}});
    REQUIRE(rules_of(rendering) == Lines{"non-finite-value"});
    CHECK(rendering.diagnostics[0].message.text() ==
          "this output is NaN, infinite or too large for its buffer");
    CHECK(rendering.diagnostics[0].help.starts_with("in deferred at pixel 3,10 on frame 1"));
}

TEST_CASE("every channel is searched for NaNs, up to the last pixel of a buffer of odd size") {
    const GlContext context(true);
    NonFiniteSearch search;
    for (const char* name : {"R16F", "RG32F", "R11F_G11F_B10F", "RGBA16F"}) {
        const Texture texture("buffer", texture_format(name), {37, 9});
        CHECK_FALSE(search.find(texture));
        for (int channel = 0; channel < texture.format().components; ++channel) {
            FloatImage texels(37, 9, vec4(1));
            texels.at(36, 7)[channel] = texels.at(36, 8)[channel] = NAN;
            texture.upload(texels.pixels.data(), GL_RGBA, GL_FLOAT);
            const auto found = search.find(texture);
            CAPTURE(name, channel);
            REQUIRE(found);
            CHECK((found->is_nan && found->count == 2 && found->first == ivec3(36, 7, 0)));
        }
    }
}

}  // namespace
}  // namespace shaderpack::testing
