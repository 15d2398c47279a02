#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

std::string sampling(const std::string& name, const std::string& comment = "") {
    return writing("uniform sampler2D " + name + "; " + comment,
                   "texture(" + name + ", vec2(0.5))");
}

TEST_CASE("a buffer is written by a list, an image, a clear colour or a custom texture", "[glsl]") {
    const std::pair<std::string, std::string> reader = {"final.fsh", sampling("gaux1")};
    CHECK(findings_in({reader}) == Lines{"unwritten-buffer final.fsh:2"});
    CHECK(findings_in({reader,
                       {"deferred.fsh", writing("/* RENDERTARGETS: 0,4 */", "1.0")},
                       {"shaders.properties", "program.deferred.enabled = false"}})
              .empty());
    CHECK(findings_in({reader, {"deferred.fsh", writing("/* DRAWBUFFERS:4 */", "1.0")}}).empty());
    CHECK(findings_in(
              {reader,
               {"deferred.fsh",
                writing("const vec4 colortex4ClearColor = vec4(1.0, 0.0, 0.0, 1.0);", "1.0")}})
              .empty());
    CHECK(findings_in({reader,
                       {"shaders.properties",
                        "texture.composite.colortex4 = minecraft:textures/block/dirt.png"}})
              .empty());
    CHECK(findings_in({reader,
                       {"deferred.csh",
                        "#version 430\nlayout(local_size_x = 1) in; layout(rgba8) uniform image2D "
                        "colorimg4;\nvoid main() { imageStore(colorimg4, ivec2(0), vec4(1.0)); }"}})
              .empty());
}

TEST_CASE("only geometry programs read the texture that they draw to", "[glsl]") {
    const std::string fragment = sampling("colortex4", "/* DRAWBUFFERS:4 */");
    CHECK(findings_in({{"gbuffers_water.fsh", fragment}}) ==
          Lines{"feedback-loop gbuffers_water.fsh:2"});
    CHECK(findings_in({{"composite.fsh", fragment}}).empty());
}

TEST_CASE("colortex0 beside the albedo is a slip only where a picture lies behind", "[glsl]") {
    const std::string both =
        writing("uniform sampler2D colortex0, gtexture;",
                "texture(colortex0, vec2(0.0)) + texture(gtexture, vec2(0.0))");
    CHECK(findings_in({{"gbuffers_water.fsh", both}}) ==
          Lines{"unbound-sampler gbuffers_water.fsh:2"});
    CHECK(findings_in({{"gbuffers_terrain.fsh", both}}).empty());
}

TEST_CASE("a missing texture is only a note if no code reads it", "[glsl]") {
    const auto with_value = [](const std::string& value) {
        return findings_in({{"final.fsh", writing("uniform sampler2D stars;", value)},
                            {"shaders.properties", "customTexture.stars = gone.png"}});
    };
    CHECK(with_value("texture(stars, vec2(0.0))") == Lines{"missing-texture shaders.properties:1"});
    CHECK(with_value("1.0").empty());
}

TEST_CASE("a sampler must be bound in its kind of pass", "[glsl]") {
    CHECK(findings_in({{"gbuffers_basic.fsh", sampling("colortex0")}}).empty());
    CHECK(findings_in({{"gbuffers_water.fsh",
                        writing("uniform sampler2D colortex0, gtexture;",
                                "texture(colortex0, texture(gtexture, vec2(0.5)).xy)")}}) ==
          Lines{"unbound-sampler gbuffers_water.fsh:2"});
    CHECK(findings_in({{"gbuffers_basic.fsh", sampling("colortex1")}}) ==
          Lines{"unbound-sampler gbuffers_basic.fsh:2"});
    CHECK(findings_in({{"gbuffers_basic.fsh", sampling("normals")}}).empty());
    CHECK(findings_in({{"gbuffers_water.fsh", sampling("depthtex2")}}).empty());
    CHECK(findings_in({{"final.fsh", sampling("shadowcolor2")}}) ==
          Lines{"unbound-sampler final.fsh:2"});
    CHECK(findings_in({{"final.fsh", writing("uniform sampler2D unused;", "1.0")}}).empty());
    const Files custom = {
        {"final.fsh", sampling("dirt")},
        {"shaders.properties", "customTexture.dirt = minecraft:textures/block/dirt.png"}};
    CHECK(findings_in(custom).empty());
    CHECK(findings_in(custom, "optifine") == Lines{"unbound-sampler final.fsh:2"});
}

}  // namespace
}  // namespace shaderpack::testing
