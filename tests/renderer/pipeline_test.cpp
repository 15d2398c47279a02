#include <fmt/core.h>

#include "compiler/source/text.h"
#include "renderer/gl/driver_log.h"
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

TEST_CASE("a sampler that Iris does not bind reads the albedo texture") {
    const Files files = {{"gbuffers_skybasic.fsh", writing("4", "texture(colortex2, vec2(0.5))",
                                                           "uniform sampler2D colortex2;")}};
    const Rendering rendering = render_files(files, "", {{"colortex4"}});
    check_near(middle(rendering), vec4(1));
    CHECK(rules_of(rendering) == Lines{"unbound-sampler"});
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

TEST_CASE("a pack over the driver's limits is told which") {
    const Rendering huge = render_files({{"shaders.properties", "size.buffer.colortex4=99999 4\n"},
                                         {"composite.fsh", writing("4", "vec4(1)")}});
    REQUIRE(rules_of(huge) == Lines{"driver-limit"});
    CHECK(has_text(huge.diagnostics[0].message.text(), "GL_MAX_TEXTURE_SIZE"));
    CHECK(huge.pictures.empty());

    const Rendering greedy =
        render_files({{"deferred.csh",
                       "#version 430\nlayout(local_size_x = 1) in;\nshared vec4 "
                       "big[60000];\nlayout(rgba8) uniform image2D colorimg0;\n"
                       "void main() { big[gl_WorkGroupID.x] = vec4(1); imageStore(colorimg0, "
                       "ivec2(0), big[gl_WorkGroupID.y]); }"}});
    REQUIRE(rules_of(greedy) == Lines{"driver-limit"});
    CHECK(has_text(greedy.diagnostics[0].message.text(), "deferred"));
}

TEST_CASE("a driver's error points into the included file") {
    const Rendering rendering =
        render_files({{"lib.glsl", "float half_of(float x) {\n    return x * missing;\n}\n"},
                      {"final.fsh", writing("0", "vec4(half_of(1.0))", "#include \"lib.glsl\"")}});
    REQUIRE(!rendering.diagnostics.empty());
    const Place& place = rendering.diagnostics[0].place;
    CHECK(place.file == "shaders/lib.glsl");
    CHECK(place.line == 2);
    CHECK(place.column == 16);
}

TEST_CASE("each vendor's log is understood") {
    for (const char* log :
         {"0:3(1): warning: unused\n0:12(5): error: `fog' undeclared\n",
          "0(3) : warning C7022: odd\n0(12) : error C1008: undefined variable \"fog\"\n",
          "WARNING: 0:3: odd\nERROR: 0:12: 'fog' : undeclared identifier\n"}) {
        const auto messages = parse_driver_log(log);
        REQUIRE(messages.size() == 1);
        CHECK(messages[0].line == 12);
        CHECK(messages[0].subject == "fog");
    }
    CHECK(parse_driver_log("something else").at(0).text == "something else");
}

}  // namespace
}  // namespace shaderpack::testing
