#include <filesystem>

#include <nlohmann/json.hpp>

#include "compiler/package/zip_writer.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

/// Paints the left half of the screen by an option, and the right half black.
Files shade_pack(Files more = {}) {
    more["lib/shade.glsl"] =
        "#define SHADE 0.2 // [0.2 0.6]\nfloat twice(float x) { return 2.0 * x; }\n";
    more["final.fsh"] = writing("0", "vec4(gl_FragCoord.x < viewWidth / 2.0 ? SHADE : 0.0)",
                                "#include \"/lib/shade.glsl\"\nuniform float viewWidth;");
    return with_vertex_stages(std::move(more));
}

ToolRun render_small(const TemporaryFolder& pack, Lines arguments) {
    arguments.insert(arguments.begin(),
                     {"render", pack.path(), "--software", "-o", pack / "out.png"});
    if (!contains(arguments, "--size")) arguments.insert(arguments.end(), {"--size", "32x18"});
    if (!contains(arguments, "--scene")) arguments.insert(arguments.end(), {"--scene", "empty"});
    return run(arguments);
}

Image picture_in(const TemporaryFolder& pack) {
    return decode_png(read_file(pack / "out.png"), "out.png");
}

TEST_CASE("render draws the same picture every time") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh", writing("0", "texelFetch(colortex0, ivec2(gl_FragCoord.xy), 0)",
                               "uniform sampler2D colortex0;")}}));
    const Lines room = {"--scene", "room", "--weather", "rain", "--with", "player.target=[0,63,3]"};
    const ToolRun first = render_small(pack, room);
    REQUIRE(first.status == 0);
    CHECK(first.out.empty());
    const Image picture = picture_in(pack);
    render_small(pack, room);
    CHECK(picture_in(pack).pixels == picture.pixels);
    render_small(pack, {"--scene", "room", "--camera", "0,66,0,180,0"});
    CHECK(picture_in(pack).pixels != picture.pixels);
}

TEST_CASE("render makes a sheet over an option, with the time of each pass") {
    const TemporaryFolder pack(shade_pack());
    const ToolRun result = render_small(pack, {"--vary", "SHADE", "--format", "json"});
    const auto renders = nlohmann::json::parse(result.out)["renders"];
    REQUIRE(renders.size() == 2);
    CHECK(renders[1]["label"] == "SHADE=0.6");
    CHECK(renders[1]["passes"].back()["pass"] == "final");
    const Image sheet = picture_in(pack);
    CHECK(sheet.at(8, 24).r == 51);
    CHECK(sheet.at(44, 24).r == 153);
}

TEST_CASE("render refuses a bad request and keeps the old picture") {
    const TemporaryFolder pack(shade_pack({{"/out.png", "old"}}));
    for (const Lines& arguments : std::vector<Lines>{{"--size", "0x5"},
                                                     {"--size", "99999x9"},
                                                     {"--size", "big"},
                                                     {"--scene", "moon"},
                                                     {"--time", "teatime"},
                                                     {"--frames", "0"},
                                                     {"--camera", "1,2"},
                                                     {"--buffer", "colortex99"},
                                                     {"--after", "composite5"},
                                                     {"--vary", "SHADE=0.3"},
                                                     {"--resource-pack", pack.path()}}) {
        CAPTURE(arguments);
        const ToolRun result = render_small(pack, arguments);
        CHECK(result.status == 2);
        CHECK(result.err.starts_with("error: "));
    }
    CHECK(read_file(pack / "out.png") == "old");
}

TEST_CASE("a resource pack's textures replace ours") {
    const std::string stone = "/textures/assets/minecraft/textures/block/stone.png";
    const Lines floor = {"--scene",  "flat",        "--with",         "terrain.block=stone",
                         "--camera", "0,66,0,0,90", "--resource-pack"};
    const auto render_with = [&](const TemporaryFolder& pack) {
        Lines arguments = floor;
        arguments.push_back(pack / "textures");
        return render_small(pack, arguments);
    };
    Files files = with_vertex_stages({{"composite.fsh", writing("4", "vec4(1)")}});
    files[stone] = encode_png(Image(32, 64, Rgba(0, 0, 255, 255)));
    const TemporaryFolder blue(files);
    REQUIRE(render_with(blue).status == 0);
    CHECK(picture_in(blue).at(16, 9).r == 0);
    CHECK(picture_in(blue).at(16, 9).b > 240);

    files[stone] = "not a picture";
    CHECK(has_text(render_with(TemporaryFolder(files)).err, "stone.png is not a readable PNG"));
}

TEST_CASE("a zipped resource pack gives its textures, maps and format") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"gbuffers_terrain.vsh",
          glsl("out vec2 uv;", "gl_Position = ftransform(); uv = gl_MultiTexCoord0.xy;")},
         {"gbuffers_terrain.fsh",
          writing("0", "vec4(texture(gtexture, uv).r, texture(specular, uv).g, lab, 1)",
                  "in vec2 uv; uniform sampler2D gtexture; uniform sampler2D specular;\n"
                  "#ifdef MC_TEXTURE_FORMAT_LAB_PBR\nfloat lab = 1.0;\n#else\nfloat lab = "
                  "0.0;\n#endif")}}));
    const std::string zip = pack / "my textures.zip";
    const auto render_from = [&](const std::string& root) {
        write_zip(files_in_memory(
                      {{root + "minecraft/textures/block/stone.png",
                        encode_png(Image(32, 32, Rgba(40, 0, 0, 255)))},
                       {root + "minecraft/textures/block/stone_s.png",
                        encode_png(Image(32, 32, Rgba(0, 231, 0, 255)))},
                       {root + "minecraft/optifine/texture.properties", "format=lab-pbr/1.3"}}),
                  zip);
        return render_small(pack, {"--scene", "flat", "--with", "terrain.block=stone", "--camera",
                                   "0,66,0,0,90", "--resource-pack", zip});
    };
    REQUIRE(render_from("/assets/").status == 0);
    CHECK(picture_in(pack).at(16, 9) == Rgba(40, 231, 255, 255));
    CHECK(has_text(render_from("/Pack/assets/").err, "zip what is inside the pack's folder"));
    CHECK(has_text(render_from("/assets\\").err, "folder separator"));
    CHECK(has_text(render_from("/Assets/").err, "lower case"));
    write_file(zip, "not a zip");
    CHECK(has_text(render_small(pack, {"--resource-pack", zip}).err, "is not a zip"));
}

TEST_CASE("GLSL tests call the pack's functions and report the failing line") {
    const TemporaryFolder pack(shade_pack({{"/tests/maths.glsl", R"(#include "/lib/shade.glsl"
uniform float near;
void test_passes() { assert_near(vec2(twice(SHADE), near), vec2(1.2, 0.05), 1e-6); }
/* void test_commented_out() {} */
void test_fails() {
    assert_true(true);
    assert_near(twice(2.0), 5.0, 0.5);
}
void test_nan() { assert_less(uintBitsToFloat(0xFFC00000u), 1.0); }
void test_empty() {}
void test_hash() { assert_equal(4000000001u, 4000000002u); }
void test_negative() { assert_equal(-16777217, -3); }
)"}}));
    const ToolRun result = run(
        {"test", pack.path(), "--software", "--set", "SHADE=0.6", "--junit", pack / "junit.xml"});
    CHECK(result.status == 1);
    CHECK(has_text(result.out, "ok   tests/maths.glsl: test_passes"));
    CHECK(has_text(result.out, "tests/maths.glsl:7: got 4, expected 5 within 0.5"));
    CHECK(has_text(result.out, "ran no assertion"));
    CHECK(has_text(result.out, "got 4000000001, expected 4000000002"));
    CHECK(has_text(result.out, "got -16777217, expected -3"));
    CHECK(has_text(result.out, "1 passed, 5 failed"));
    CHECK(has_text(read_file(pack / "junit.xml"), R"(tests="6" failures="5")"));
    CHECK(run({"test", pack.path(), "--software", "--filter", "nothing"}).status == 2);
}

TEST_CASE("picture tests measure regions and compare variants") {
    const TemporaryFolder pack(shade_pack({{"/tests/look.toml", R"(scene = "empty"
size = [32, 18]
[[test]]
name = "<halves>"
variants.bright.set = { SHADE = 0.6 }
expect = [
    { region = [0, 0, 0.5, 1], near = 0.2, within = 0.001 },
    { at = [3, 65.62, 5], measure = "min", above = 0.19 },
    { in = "bright", divided_by = { in = "" }, near = 3, within = 0.001 },
    { measure = "difference", against = "bright", near = 0.2, within = 0.001 },
    { measure = "edge_width", near = 0.8, within = 0.001 },
    { measure = "deviation", near = 0.1, within = 0.001 },
    { measure = "max", below = 0.1 },
]
)"}}));
    const ToolRun result = run({"test", pack.path(), "--software", "--html", pack / "report"});
    CHECK(result.status == 1);
    CHECK(
        result.out.starts_with("FAIL tests/look.toml: <halves>\n     tests/look.toml:13: max of "
                               "luma is 0.2; expected at most 0.1\n0 passed"));
    CHECK(has_text(read_file(pack / "report/index.html"), "&#60;halves&#62;"));
}

TEST_CASE("picture tests share settings, and refuse keys that would do nothing") {
    const TemporaryFolder pack(shade_pack(
        {{"/tests/include/bright.toml", "scene = 'empty'\nsize = [8, 8]\nset.SHADE = 0.6"}}));
    const auto test_with = [&](const std::string& top, const std::string& keys) {
        write_file(pack / "tests/look.toml", top + "\n[[test]]\nname = 'look'\n" + keys);
        return run({"test", pack.path(), "--software"});
    };
    const std::string include = "include = 'include/bright.toml'";
    const std::string is_bright = "expect = [{ measure = 'max', above = 0.5 }]";
    CHECK(test_with(include, is_bright).status == 0);
    CHECK(test_with(include + "\nset.SHADE = 0.2", is_bright).status == 1);
    CHECK(has_text(test_with("include = 'lost.toml'", "").err,
                   "look.toml:1: tests/lost.toml does not exist"));
    for (const char* keys :
         {"expect = [{ above = 0, within = 1 }]", "expect = [{ near = 0, within = 1, below = 1 }]",
          "expect = [{ region = [0, 0, 1, 1], at = [0, 0, 0], above = 0 }]", "allow = ['nan']"}) {
        CHECK(test_with(include, keys).err.starts_with("error: tests/look.toml:4: `"));
    }
}

TEST_CASE("picture tests and sheets follow the screen over frames") {
    const TemporaryFolder pack(
        with_vertex_stages({{"final.fsh", writing("0", "vec4(frameCounter * frameCounter) / 100.0",
                                                  "uniform int frameCounter;")},
                            {"/tests/motion.toml", R"([[test]]
name = "steps"
scene = { extends = "empty", frames = 5 }
size = [8, 8]
expect = [
    { measure = "frame_change", near = 0.09, within = 0.001 },
    { measure = "frame_step", minus = { measure = "median_frame_step" }, near = 0.02, within = 0.001 },
    { measure = "frame_jump", near = 0.02, within = 0.001 },
])"}}));
    CHECK(run({"test", pack.path(), "--software"}).status == 0);
    REQUIRE(render_small(pack, {"--frames", "4", "--every", "2"}).status == 0);
    CHECK(picture_in(pack).width == 2 * 36 + 4);
    CHECK(picture_in(pack).at(44, 24).r == 41);
}

TEST_CASE("the textures' format is announced to the pack") {
    const TemporaryFolder pack(with_vertex_stages(
        {{"final.fsh",
          writing("0", "vec4(lab)",
                  "#if defined MC_TEXTURE_FORMAT_LAB_PBR && defined MC_TEXTURE_FORMAT_LAB_PBR_1_3\n"
                  "float lab = 1.0;\n#else\nfloat lab = 0.0;\n#endif")},
         {"/own/assets/minecraft/textures/block/stone.png", encode_png(Image(1, 1))}}));
    const auto is_announced = [&](const Lines& arguments) {
        REQUIRE(render_small(pack, arguments).status == 0);
        return picture_in(pack).at(0, 0).r == 255;
    };
    CHECK(is_announced({}));
    CHECK_FALSE(is_announced({"--with", "pbr=false"}));
    CHECK_FALSE(is_announced({"--resource-pack", pack / "own"}));
    write_file(pack / "own/assets/minecraft/optifine/texture.properties", "format=lab-pbr/1.3\r\n");
    CHECK(is_announced({"--resource-pack", pack / "own"}));
}

TEST_CASE("a stored picture is written only by --update, and then guards the look") {
    const std::string head = "scene = 'empty'\nsize = [32, 18]\n[[test]]\nname = 'look'\n";
    const TemporaryFolder pack(shade_pack({{"/tests/look.toml", head + "image = 'look.png'"}}));
    const auto status = [&](Lines arguments) {
        arguments.insert(arguments.begin(), {"test", pack.path(), "--software"});
        return run(arguments).status;
    };
    CHECK(status({}) == 1);
    CHECK_FALSE(std::filesystem::exists(pack / "tests/look.png"));
    CHECK(status({"--update"}) == 0);
    CHECK(status({}) == 0);
    CHECK(status({"--set", "SHADE=0.6"}) == 1);
    write_file(pack / "tests/look.toml", head + "image = '../shaders/noise.png'");
    CHECK(status({"--update"}) == 2);
}

TEST_CASE("check --driver adds what only the driver refuses") {
    const TemporaryFolder greedy(
        Files{{"deferred.csh",
               "#version 430\nlayout(local_size_x = 1) in;\nshared vec4 big[2500];\nlayout(rgba8) "
               "uniform image2D colorimg0;\n"
               "void main() { big[gl_WorkGroupID.x] = vec4(1); imageStore(colorimg0, ivec2(0), "
               "big[gl_WorkGroupID.y]); }"}});
    const ToolRun result = run({"check", greedy.path(), "--driver", "--software"});
    CHECK(result.status == 1);
    CHECK(has_text(result.out, "error[driver-limit]: the driver refuses deferred"));
    CHECK(run({"check", TemporaryFolder(shade_pack()).path(), "--driver", "--software"}).status ==
          0);
}

}  // namespace
}  // namespace shaderpack::testing
