#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

std::string at_level(const std::string& level, const std::string& more = "") {
    return writing("uniform sampler2D colortex0; uniform float near; " + more,
                   "textureLod(colortex0, vec2(0.5), " + level + ")");
}

TEST_CASE("a level above 0 needs mipmaps", "[buffers]") {
    const Lines missing{"missing-mipmaps final.fsh:3"};
    CHECK(findings_in({{"final.fsh", at_level("5.0")}}) == missing);
    CHECK(findings_in({{"final.fsh", at_level("near * 4.0")}}) == missing);
    CHECK(findings_in({{"final.fsh", at_level("float(lod)", "const int lod = 2;")}}) == missing);
    CHECK(findings_in({{"final.fsh", at_level("float(lod)", "const int lod = 0;")}}).empty());
    CHECK(findings_in({{"final.fsh", at_level("0.0")}}).empty());

    const std::string helper =
        "uniform sampler2D colortex0, noisetex; vec4 get(sampler2D s, int l) { return "
        "texelFetch(s, ivec2(0), l); }";
    CHECK(findings_in({{"final.fsh", writing(helper, "get(colortex0, 1)")}}) == missing);
    CHECK(findings_in({{"final.fsh", writing(helper, "get(colortex0, 0) + get(noisetex, 1)")}})
              .empty());
}

TEST_CASE("mipmaps last until a pass draws to their buffer", "[buffers]") {
    const auto after = [](const std::string& targets) {
        return findings_in(
            {{"composite.fsh",
              writing(
                  "const bool colortex0MipmapEnabled = true;\n/* RENDERTARGETS: " + targets + " */",
                  "1.0")},
             {"final.fsh", at_level("texture(colortex1, vec2(0.5)).x",
                                    "uniform sampler2D colortex1;\nconst vec4 colortex1ClearColor "
                                    "= vec4(1.0, 1.0, 1.0, 1.0);")}});
    };
    CHECK(after("1").empty());
    CHECK(after("0") == Lines{"missing-mipmaps final.fsh:4"});
}

TEST_CASE("a buffer is unread if no settings make anything read it", "[buffers]") {
    const auto with_final = [](const std::string& declarations, const std::string& value) {
        return findings_in({{"composite.fsh", writing("/* RENDERTARGETS: 4 */", "1.0")},
                            {"final.fsh", writing(declarations, value)}});
    };
    const Lines unread{"unread-buffer composite.fsh:2"};
    CHECK(with_final("", "1.0") == unread);
    CHECK(
        with_final(
            "uniform sampler2D colortex4; vec4 unused() { return texture(colortex4, vec2(0.0)); }",
            "1.0") == unread);
    CHECK(with_final("uniform sampler2D gaux1;", "texture(gaux1, vec2(0.0))").empty());
    CHECK(with_final("uniform sampler2D colortex4;\n//#define GLOW",
                     "1.0\n#ifdef GLOW\n+ texture(colortex4, vec2(0.0))\n#endif\n")
              .empty());
    CHECK(with_final("uniform sampler2D colortex3;", "texture(colortex3, vec2(0.0))") ==
          Lines{"unwritten-buffer final.fsh:2"});
}

TEST_CASE("a spare output or image is only a note", "[buffers]") {
    const Report report = check_files(
        {{"gbuffers_basic.fsh", stage_330("/* RENDERTARGETS: 0,2 */\nvoid main() { gl_FragData[0] "
                                          "= gl_FragData[1] = vec4(1.0); }")},
         {"deferred.csh",
          "#version 430\nlayout(local_size_x = 1) in; layout(rgba8) uniform image2D "
          "colorimg4;\nvoid main() { imageStore(colorimg4, ivec2(0), vec4(1.0)); }"}});
    CHECK(brief(report, Severity::Note) ==
          Lines{"unread-buffer deferred.csh:2", "unread-buffer gbuffers_basic.fsh:2"});
}

}  // namespace
}  // namespace shaderpack::testing
