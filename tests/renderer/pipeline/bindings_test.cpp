#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a sampler that Iris does not bind reads the albedo texture") {
    const Files files = {{"gbuffers_skybasic.fsh", writing("4", "texture(colortex2, vec2(0.5))",
                                                           "uniform sampler2D colortex2;")}};
    const Rendering rendering = render_files(files, "", {{"colortex4"}});
    check_near(middle(rendering), vec4(1));
    CHECK(rules_of(rendering) == Lines{"unbound-sampler"});
}

TEST_CASE("a custom texture lapses once its buffer is flipped") {
    const std::string copy = writing("5", "texture(colortex4, vec2(0.5))",
                                     "uniform sampler2D colortex4; uniform sampler3D depthtex0;");
    const Files files = {{"shaders.properties",
                          "texture.composite.colortex4=grey.png\ntexture.composite.depthtex0="
                          "volume.bin TEXTURE_3D RGBA8 1 1 1 RGBA UNSIGNED_BYTE\n"},
                         {"grey.png", encode_png(Image(1, 1, Rgba(51)))},
                         {"volume.bin", "ffff"},
                         {"composite.fsh", copy},
                         {"composite1.fsh", writing("4", "texture(depthtex0, vec3(0.5))",
                                                    "uniform sampler3D depthtex0;")},
                         {"composite2.fsh", copy}};
    const Rendering rendering =
        render_files(files, "", {{"colortex5", "composite"}, {"colortex5"}});
    CHECK(middle(rendering, 0).x == Approx(0.2));
    CHECK(middle(rendering, 1).x == Approx(0.4));
}

TEST_CASE("a missing custom texture is one warning, which says what is read instead") {
    const auto warning_for = [](const std::string& line, const std::string& sampler) {
        const Rendering rendering =
            render_files({{"shaders.properties", line},
                          {"final.fsh", writing("0", "texture(" + sampler + ", vec2(0.5))",
                                                "uniform sampler2D " + sampler + ";")}});
        REQUIRE(rules_of(rendering) == Lines{"unusable-texture"});
        return rendering.diagnostics[0].help;
    };
    CHECK(warning_for("customTexture.stars=lost.png", "stars")
              .starts_with("`stars` reads the albedo texture or colortex0"));
    CHECK(warning_for("texture.composite.colortex4=lost.bin TEXTURE_2D R8 4 4 RED UNSIGNED_BYTE",
                      "colortex4")
              .starts_with("`colortex4` reads the albedo"));
    CHECK(warning_for("texture.noise=lost.png", "noisetex")
              .starts_with("`noisetex` reads its usual"));
}

}  // namespace
}  // namespace shaderpack::testing
