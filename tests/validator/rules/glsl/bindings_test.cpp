#include "tests/support/catch.h"
#include "tests/validator/rules/glsl/findings_in.h"

namespace shaderpack::testing {
namespace {

std::string sampling(const std::string& name, const std::string& comment = "") {
    return writing("uniform sampler2D " + name + "; " + comment,
                   "texture(" + name + ", vec2(0.5))");
}

TEST_CASE("inputs are matched with what the stage before really writes", "[glsl]") {
    const auto with_vertex = [](const std::string& vertex, const std::string& input,
                                std::string_view target = "iris") {
        return findings_in({{"final.vsh", stage_330(vertex)}, {"final.fsh", writing(input, "a.x")}},
                           target);
    };
    const std::string writes = "out vec2 a; void main() { a = vec2(1.0); }";
    CHECK(with_vertex(writes, "in vec2 a; in vec2 unused;").empty());
    CHECK(with_vertex("out vec2 a; void set(out vec2 x) { x = vec2(1.0); } void main() { set(a); }",
                      "in vec2 a;")
              .empty());
    CHECK(with_vertex("void main() {}", "in vec2 a;") == Lines{"missing-varying final.fsh:2"});
    CHECK(with_vertex("out vec2 a; void main() {}", "in vec2 a;") ==
          Lines{"missing-varying final.fsh:2"});
    CHECK(with_vertex(writes, "in vec3 a;") == Lines{"varying-type final.fsh:2"});
    CHECK(with_vertex(writes, "in vec3 a;", "optifine") ==
          Lines{"error link-mismatch final.fsh:2"});
    CHECK(with_vertex(writes, "flat in vec2 a;") == Lines{"error link-mismatch final.fsh:2"});
}

TEST_CASE("outputs are matched with the list of buffers", "[glsl]") {
    const auto with_list = [](const std::string& comment) {
        return findings_in(
            {{"composite.fsh",
              stage_330(comment +
                        "\nvoid main() { gl_FragData[0] = gl_FragData[1] = vec4(1.0); }")}});
    };
    CHECK(with_list("/* DRAWBUFFERS:03 */").empty());
    CHECK(with_list("/* DRAWBUFFERS:0 */") == Lines{"discarded-output composite.fsh:3"});
    CHECK(with_list("// DRAWBUFFERS:03") == Lines{"discarded-output composite.fsh:3"});
    CHECK(with_list("/* DRAWBUFFERS:33 */") == Lines{"discarded-output composite.fsh:2"});
    CHECK(with_list("/* DRAWBUFFERS:034 */") == Lines{"unwritten-output composite.fsh:2"});
}

TEST_CASE("a buffer is written by a list, an image, a clear colour or a custom texture", "[glsl]") {
    const std::pair<std::string, std::string> reader = {"final.fsh", sampling("gaux1")};
    CHECK(findings_in({reader}) == Lines{"unwritten-buffer final.fsh:2"});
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

TEST_CASE("a sampler must be bound in its kind of pass", "[glsl]") {
    CHECK(findings_in({{"gbuffers_basic.fsh", sampling("colortex0")}}) ==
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

TEST_CASE("uniforms are matched with the target's and the pack's own", "[glsl]") {
    const auto reading = [](const std::string& declaration, const std::string& name,
                            const std::string& properties = "", std::string_view target = "iris") {
        return findings_in(
            {{"final.fsh", writing(declaration, name)}, {"shaders.properties", properties}},
            target);
    };
    CHECK(reading("uniform bool isEyeInWater;", "isEyeInWater").empty());
    CHECK(reading("uniform float own;", "own", "uniform.float.own = near").empty());
    CHECK(reading("uniform float own = 1.0;", "own").empty());
    CHECK(reading("uniform float own;", "own", "uniform.vec2.own = vec2(near, far)") ==
          Lines{"uniform-type final.fsh:2"});
    CHECK(reading("uniform float own;", "own", "variable.float.own = near") ==
          Lines{"unknown-uniform final.fsh:2"});
    CHECK(reading("uniform int vxRenderDistance;", "vxRenderDistance").empty());
    CHECK(reading("uniform float cloudTime;", "cloudTime").empty());
    CHECK(reading("uniform float cloudTime;", "cloudTime", "", "optifine") ==
          Lines{"unknown-uniform final.fsh:2"});
}

TEST_CASE("a uniform that the loader renames is still supplied", "[glsl]") {
    CHECK(findings_in({{"gbuffers_terrain.vsh",
                        "#version 330\nuniform vec3 chunkOffset;\n"
                        "void main() { gl_Position = chunkOffset.xyzz; }"},
                       {"gbuffers_terrain.fsh", plain_fragment}})
              .empty());
}

TEST_CASE("a storage block is measured with its padding and constants", "[glsl]") {
    const auto with_buffer = [](const std::string& size) {
        return findings_in(
            {{"final.fsh",
              "#version 430 compatibility\nconst int count = 2 * 2; struct Light { vec3 at; };\n"
              "layout(std430, binding = 1) buffer Lights { int used; Light all[count]; } lights;\n"
              "void main() { gl_FragData[0] = vec4(lights.used); }"},
             {"shaders.properties", "iris.features.required = SSBO\nbufferObject.1 = " + size}});
    };
    CHECK(with_buffer("80").empty());
    CHECK(with_buffer("64") == Lines{"storage-overflow final.fsh:3"});
    CHECK(with_buffer("4 true 1.0 1.0").empty());
}

}  // namespace
}  // namespace shaderpack::testing
