#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

const std::string float_colortex4 =
    "uniform sampler2D colortex4;\n/*\nconst int colortex4Format = RGBA32F;\n*/\n";
const std::string add_one_to_colortex4 =
    writing("4", "texture(colortex4, vec2(0.5)) + 1.0", float_colortex4);

float colortex4_of(const Files& files, const std::string& scene = "") {
    return middle(render_files(files, scene, {{"colortex4"}})).x;
}

TEST_CASE("each pass reads what the last one wrote, unless its flip is cancelled") {
    Files files = {{"begin.fsh", add_one_to_colortex4},
                   {"prepare.fsh", add_one_to_colortex4},
                   {"deferred.fsh", add_one_to_colortex4},
                   {"composite7.fsh", add_one_to_colortex4}};
    const Rendering rendering = render_files(files, "", {{"colortex4", "prepare"}, {"colortex4"}});
    CHECK(middle(rendering, 0).x == 2);
    CHECK(middle(rendering, 1).x == 4);
    CHECK(rendering.diagnostics.empty());
    files["shaders.properties"] = "flip.deferred.colortex4=false\n";
    CHECK(colortex4_of(files) == 3);
    files["shaders.properties"] = "flip.composite_pre.colortex4=true\n";
    CHECK(colortex4_of(files) == 3);
}

TEST_CASE("only an uncleared buffer keeps its history") {
    CHECK(colortex4_of({{"composite.fsh", add_one_to_colortex4}}, "frames = 3") == 1);
    const Files kept = {
        {"composite.fsh", add_one_to_colortex4 + "const bool colortex4Clear = false;\n"}};
    CHECK(colortex4_of(kept, "frames = 3") == 3);
    CHECK(render_files(kept).frames == 8);
}

TEST_CASE("buffers start with their clear colours and keep their formats") {
    const Files files = {
        {"composite.fsh", writing("3,5", "vec4(0.4, 7, 7, 7)",
                                  "const vec4 colortex2ClearColor = vec4(0.2, 0.4, 0.6, 0.8);\n"
                                  "/*\nconst int colortex5Format = RG16F;\n*/")}};
    const Rendering rendering =
        render_files(files, "", {{"colortex1"}, {"colortex2"}, {"colortex3"}, {"colortex5"}});
    check_near(middle(rendering, 0), vec4(1));
    check_near(middle(rendering, 1), {0.2, 0.4, 0.6, 0.8});
    check_near(middle(rendering, 2), {0.4, 1, 1, 1});
    check_near(middle(rendering, 3), {0.4, 7, 0, 1});
}

TEST_CASE("sizes, viewports, mipmaps and blending follow the pack") {
    Files files = {
        {"shaders.properties", "size.buffer.colortex4=0.5 4\nscale.composite=0.5\n"},
        {"composite.fsh", writing("4", "vec4(1)")},
        {"final.fsh", writing("0", "textureLod(colortex4, vec2(0.5), 9.0)",
                              float_colortex4 + "const bool colortex4MipmapEnabled = true;")}};
    const Rendering rendering = render_files(files, "", {{}, {"colortex4"}});
    CHECK(middle(rendering).x == Approx(0.25));
    CHECK(rendering.pictures[1].width == 8);
    CHECK(rendering.pictures[1].height == 4);

    // A blended pass meets the other side's older contents.
    files = {{"shaders.properties", "blend.composite2=ONE ONE ONE ONE\n"},
             {"composite.fsh", writing("4", "vec4(1)", float_colortex4)},
             {"composite1.fsh", writing("4", "vec4(10)")},
             {"composite2.fsh", writing("4", "vec4(100)")}};
    CHECK(colortex4_of(files) == 101);
}

TEST_CASE("what OpenGL leaves undefined is reported") {
    const Rendering unwritten = render_files(
        {{"composite.fsh", glsl("/* RENDERTARGETS: 0,4 */", "gl_FragData[0] = vec4(1);")}}, "",
        {{"colortex4"}});
    check_near(middle(unwritten), {1, 0, 1, 1});
    CHECK(rules_of(unwritten) == Lines{"unwritten-target"});
    CHECK(rules_of(render_files({{"gbuffers_skybasic.fsh", add_one_to_colortex4}})) ==
          Lines{"feedback-loop"});
}

TEST_CASE("computes share images and storage buffers with passes") {
    const std::string shared =
        "#version 430 compatibility\nlayout(std430, binding = 1) buffer Counts { uint setups; uint "
        "threads; };\n";
    const std::string compute = shared + "layout(local_size_x = 4, local_size_y = 4) in;\n";
    const Files files = {
        {"shaders.properties",
         "iris.features.required=SSBO CUSTOM_IMAGES\nbufferObject.1=8\n"
         "image.marks=marksSampler RED_INTEGER R32UI UNSIGNED_INT true false 2 2\n"},
        {"setup.csh", compute + "void main() { atomicAdd(setups, 1u); }"},
        {"composite_a.csh", compute + "void main() { atomicAdd(threads, 1000u); }"},
        {"composite.csh", compute + "const vec2 workGroupsRender = vec2(0.5, 0.3);\nlayout(r32ui) "
                                    "uniform uimage2D marks;\n"
                                    "void main() { imageAtomicAdd(marks, ivec2(0), 1u); }"},
        {"final.fsh", shared +
                          "uniform usampler2D marksSampler;\nvoid main() { gl_FragColor = "
                          "vec4(setups, threads, texelFetch(marksSampler, ivec2(0), 0).x, 1); }"}};
    check_near(middle(render_files(files, "frames = 2")), {16, 512000, 64, 1});
}

TEST_CASE("geometry and tessellation stages run") {
    const std::string version = "#version 400 compatibility\n";
    const Files files = {
        {"shaders.properties", "iris.features.required=TESSELLATION_SHADERS\n"},
        {"gbuffers_skybasic.vsh", version + "void main() { gl_Position = ftransform(); }"},
        {"gbuffers_skybasic.tcs",
         version + "layout(vertices = 3) out;\nvoid main() {\n"
                   "gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;\n"
                   "gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = "
                   "gl_TessLevelOuter[2] = 1.0; }"},
        {"gbuffers_skybasic.tes",
         version + "layout(triangles) in;\nout float from_tes;\nvoid main() { from_tes = 0.2;\n"
                   "gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, "
                   "gl_in[2].gl_Position) * gl_TessCoord; }"},
        {"gbuffers_skybasic.gsh",
         version +
             "layout(triangles) in;\nlayout(triangle_strip, max_vertices = 3) out;\n"
             "in float from_tes[];\nout float from_gsh;\nvoid main() { for (int i = 0; i < 3; ++i) "
             "{\n"
             "from_gsh = from_tes[i] * 3.0; gl_Position = gl_in[i].gl_Position; EmitVertex(); } }"},
        {"gbuffers_skybasic.fsh", writing("4", "vec4(from_gsh)", "in float from_gsh;")}};
    CHECK(colortex4_of(files) == Approx(0.6));
}

TEST_CASE("a storage buffer starts with its file, also one beside the shaders folder") {
    const auto [written, kept] = GENERATE(std::pair("data/start.bin", "data/start.bin"),
                                          std::pair("../start.bin", "/start.bin"));
    const Rendering rendering =
        render_files({{"shaders.properties",
                       std::string("iris.features.required=SSBO\nbufferObject.0=16 ") + written},
                      {kept, "3f99"},
                      {"final.fsh",
                       "#version 430\nlayout(std430, binding = 0) buffer B { uint bytes; };\nout "
                       "vec4 color;\nvoid main() { color = unpackUnorm4x8(bytes); }"}});
    CHECK(middle(rendering).r == Approx(0.2));
    CHECK(middle(rendering).g == Approx(0.4));
}

TEST_CASE("an absurd dispatch is refused before it runs") {
    const std::string compute =
        "#version 430\nlayout(local_size_x = 32) in;\nlayout(std430, binding = 0) buffer B { uvec3 "
        "groups; };\n";
    const std::string storage = "iris.features.required=SSBO\nbufferObject.0=16\n";
    const std::string fill = "void main() { groups = uvec3(65535); }";
    CHECK(rules_of(render_files(
              {{"shaders.properties", storage},
               {"deferred.csh", compute + "const ivec3 workGroups = ivec3(65535, 65535, 65535);\n" +
                                    fill}})) == Lines{"driver-limit"});
    CHECK(rules_of(render_files({{"shaders.properties", storage + "indirect.composite=0 0"},
                                 {"deferred.csh", compute + fill},
                                 {"composite.csh", compute + fill}})) == Lines{"driver-limit"});
}

}  // namespace
}  // namespace shaderpack::testing
