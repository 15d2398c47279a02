#include <filesystem>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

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

TEST_CASE("a picture test fails for a broken program that its scene does not need") {
    const std::string broken = glsl("", "gl_FragData[0] = nope;");
    const Files smoke = {
        {"/tests/a.toml", "scene = 'empty'\nsize = [8, 8]\n[[test]]\nname = 'smoke'"}};
    const auto test_with = [&](Files files) {
        files.insert(smoke.begin(), smoke.end());
        return run({"test", TemporaryFolder(shade_pack(files)).path(), "--software"});
    };
    CHECK(test_with({{"gbuffers_weather.fsh", plain_fragment}}).status == 0);
    CHECK(has_text(test_with({{"gbuffers_weather.fsh", broken}}).out,
                   "shaders/gbuffers_weather.fsh:3"));
    CHECK(has_text(
        test_with({{"world0/final.fsh", plain_fragment}, {"world1/final.fsh", broken}}).out,
        "shaders/world1/final.fsh:3"));
}

}  // namespace
}  // namespace shaderpack::testing
