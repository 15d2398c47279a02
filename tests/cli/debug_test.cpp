#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/image/buffer_view.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

namespace shaderpack::testing {
namespace {

const Files debugged_files =
    with_vertex_stages({{"lib/sum.glsl", R"(#define GAIN 3.0 // [1.0 3.0]
float sum_to(int last) {
    float sum = 0.0;
    for (int i = 1; i <= last; i++)
        sum += float(i) / GAIN;
    return sum;
}
)"},
                        {"composite.fsh", R"(#version 330 compatibility
#include "/lib/sum.glsl"
uniform float viewWidth;
in vec2 uv;
/* RENDERTARGETS: 3 */
/*
const int colortex3Format = RG32F;
*/
void main() {
    vec2 place = floor(gl_FragCoord.xy);
    if (place.x > 30.0)
        place = vec2(sum_to(3),
                     viewWidth);
#if 0
    place = vec2(0.0);
#endif
    gl_FragData[0] = vec4(place, 0.0, 1.0);
}
)"},
                        {"final.fsh", writing("0", "texture(colortex3, uv) / 32.0",
                                              "uniform sampler2D colortex3; in vec2 uv;")}});

ToolRun debug(const TemporaryFolder& pack, Lines arguments) {
    arguments.insert(arguments.begin(), {"debug", pack.path(), "--software", "--size", "32x18"});
    if (!contains(arguments, "--scene")) arguments.insert(arguments.end(), {"--scene", "empty"});
    return run(arguments);
}

}  // namespace

TEST_CASE("debug lists what each pass writes to a pixel, with its uniforms", "[debug]") {
    const TemporaryFolder pack(debugged_files);
    const ToolRun text = debug(pack, {"--pixel", "31,2"});
    CHECK(text.status == 0);
    CHECK(has_text(text.out,
                   "composite  (shaders/composite.fsh)\n  colortex3     vec2(2, 32)\nfinal"));
    CHECK(has_text(text.out, "on screen       vec3(0.0625, 1, 0)\n\nuniforms\n  viewWidth = 32\n"));

    const auto json = Json::parse(debug(pack, {"--pixel", "4,2", "--format", "json"}).out);
    const auto& passes = json["passes"];
    CHECK(passes.front()["pass"] == "gbuffers_skybasic");
    CHECK(passes[passes.size() - 2]["writes"][0]["value"] == Json{4, 15});
}

TEST_CASE("debug prints expressions for each turn of a loop, with the file's macros", "[debug]") {
    Files files = debugged_files;
    if (GENERATE(false, true)) {
        for (std::size_t at = 0; (at = files["lib/sum.glsl"].find('\n', at)) != std::string::npos;
             at += 2)
            files["lib/sum.glsl"].insert(at, "\r");
    }
    const TemporaryFolder pack(files);
    CHECK(debug(pack, {"--pixel", "31,0", "--at", "lib/sum.glsl:5", "--print", "sum", "--print",
                       "ivec2(i, -GAIN)"})
              .out ==
          "before shaders/lib/sum.glsl:5, for pixel 31,0 of 32x18 on frame 1\ncomposite, fragment "
          "stage\n"
          "  turn 1: sum = 0\n          ivec2(i, -GAIN) = ivec2(1, -3)\n"
          "  turn 2: sum = 0.333333\n          ivec2(i, -GAIN) = ivec2(2, -3)\n"
          "  turn 3: sum = 1\n          ivec2(i, -GAIN) = ivec2(3, -3)\n");
    CHECK(has_text(debug(pack, {"--pixel", "31,0", "--at", pack / "shaders/lib/sum.glsl:6",
                                "--print", "sum", "--set", "GAIN=1.0"})
                       .out,
                   "sum = 6\n"));
}

TEST_CASE("debug takes any line of a statement, a closing brace, and any stage", "[debug]") {
    const TemporaryFolder pack(debugged_files);
    const auto value = [&](const std::string& at, const std::string& expression,
                           const std::string& pixel = "31,0") {
        const std::string out =
            debug(pack, {"--pixel", pixel, "--at", at, "--print", expression}).out;
        return out.substr(out.rfind('\n', out.size() - 2) + 1);
    };
    CHECK(value("shaders/composite.fsh:13", "place") == "  place = vec2(31, 17)\n");
    CHECK(value("composite.fsh:18", "gl_FragData[0].x > 1.5") ==
          "  gl_FragData[0].x > 1.5 = true\n");
    CHECK(value("composite.fsh:10", "mat2(1, 2, 3, 4)") ==
          "  mat2(1, 2, 3, 4) = mat2(1, 2, 3, 4)\n");
    CHECK(value("composite.fsh:12", "place", "0,0")
              .starts_with("shaders/composite.fsh:12 does not run for pixel 0,0"));
    CHECK(value("final.vsh:5", "gl_MultiTexCoord0.xy", "30,16") ==
          "  gl_MultiTexCoord0.xy = vec2(1, 0)\n");
}

TEST_CASE("debug follows the geometry that shows, and a compute invocation", "[debug]") {
    const TemporaryFolder pack(
        Files{{"gbuffers_terrain.vsh",
               glsl("out float up;", "gl_Position = ftransform(); up = gl_Normal.y;")},
              {"gbuffers_terrain.fsh", writing("0", "vec4(up)", "in float up;")},
              {"composite.csh",
               "#version 430\nlayout(local_size_x = 8, local_size_y = 8) in;\nvoid main() {\nuvec2 "
               "at = gl_GlobalInvocationID.xy;\n}"}});
    const ToolRun ground = debug(pack, {"--scene", "flat", "--pixel", "16,17", "--at",
                                        "gbuffers_terrain.fsh:4", "--print", "round(up)"});
    CHECK(ground.out.ends_with(
        "frame 1\ngbuffers_terrain for gbuffers_terrain_solid, fragment stage\n  round(up) = 1\n"));
    CHECK(has_text(debug(pack, {"--scene", "flat", "--pixel", "16,17"}).out,
                   "\n  depthtex0     0.9"));
    CHECK(debug(pack, {"--pixel", "5,6", "--at", "composite.csh:5", "--print", "at"})
              .out.ends_with("compute stage\n  at = uvec2(5, 11)\n"));
}

TEST_CASE("debug shows an expression as a picture, with NaNs marked", "[debug]") {
    const TemporaryFolder pack(debugged_files);
    REQUIRE(debug(pack, {"--at", "composite.fsh:11", "--show", "sqrt(place.y - 1.0)", "--range",
                         "0..4", "-o", pack / "out.png"})
                .status == 0);
    const Image picture = picture_in(pack);
    CHECK(picture.at(3, 0) == Rgba(255, 255, 255, 255));
    CHECK(picture.at(3, 15) == Rgba(64, 64, 64, 255));
    CHECK(picture.at(3, 17) == nan_mark);
}

TEST_CASE("debug says what is wrong with a request", "[debug]") {
    const TemporaryFolder pack(debugged_files);
    const std::pair<Lines, std::string> cases[] = {
        {{}, "give --pixel"},
        {{"--pixel", "32,0"}, "to 31,17"},
        {{"--print", "uv"}, "goes with"},
        {{"--at", "composit.fsh:11", "--print", "uv"}, "did you mean `shaders/composite.fsh`"},
        {{"--at", "composite.fsh:15", "--print", "uv"}, "left out by an `#if`"},
        {{"--at", "composite.fsh:10", "--print", "place"}, "place"},
        {{"--at", "composite.fsh:11", "--print", "uv +"}, "cannot watch that"},
        {{"--at", "final.vsh:5", "--show", "uv", "-o", pack / "out.png"}, "has no picture"},
    };
    for (const auto& [arguments, words] : cases) {
        const ToolRun refused = debug(pack, arguments);
        INFO(refused.err);
        CHECK((refused.status == 2 && has_text(refused.err, words)));
    }
}

TEST_CASE("a buffer is shown by channel and range, and tiles have one size", "[debug]") {
    const TemporaryFolder pack(debugged_files);
    REQUIRE(render_small(pack, {"--buffer", "colortex3.g:1..17"}).status == 0);
    CHECK(picture_in(pack).at(0, 12) == Rgba(64, 64, 64, 255));
    CHECK(has_text(render_small(pack, {"--buffer", "colortex3.r:auto"}).err, "over 0 to 30"));
    CHECK(render_small(pack, {"--buffer", "colortex3.q"}).status == 2);
    CHECK(render_small(pack, {"--buffer", "colortex3:1..1"}).status == 2);

    REQUIRE(render_small(pack, {"--buffer", "noisetex", "--buffer", "screen"}).status == 0);
    CHECK(picture_in(pack).width == 2 * 32 + 3 * 4);
}

TEST_CASE("depth is spread over the greys, and a mark survives scaling", "[debug]") {
    FloatImage depths(4, 1);
    depths.pixels = {vec4(0.9F), vec4(0.99F), vec4(0.999F), vec4(1)};
    const Image shown = show_buffer(depths, "depthtex0").image;
    CHECK(shown.pixels ==
          std::vector<Rgba>{
              {0, 0, 0, 255}, {115, 115, 115, 255}, {230, 230, 230, 255}, {255, 255, 255, 255}});

    FloatImage large(64, 64);
    large.at(40, 3).y = NAN;
    CHECK(scaled_to_fit(show_buffer(large, "colortex0").image, {4, 2}).at(1, 0) == nan_mark);
}

}  // namespace shaderpack::testing
