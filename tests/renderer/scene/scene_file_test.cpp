#include "renderer/scene/scene_file.h"

#include "compiler/source/text.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("a bad scene names its line and the remedy") {
    const auto check_refusal = [](const std::string& toml, const std::string& words) {
        CHECK_THROWS_WITH(scene_from("\n" + toml), Catch::Matchers::StartsWith("scene.toml:2"));
        try {
            scene_from(toml);
        } catch (const std::exception& failure) {
            CHECK(has_text(failure.what(), words));
        }
    };
    check_refusal("blocks = [{ block = 'stnoe', at = [0, 0, 0] }]", "`stone`");
    check_refusal("blocks = [{ block = 'oak_stairs[facing=up]', at = [0, 0, 0] }]", "north south");
    check_refusal("blocks = [{ block = 'stone' }]", "`at` is missing");
    check_refusal("camera.position = [0, nan, 0]", "3 numbers");
    check_refusal("render_distance = 500", "from 2 to 32");
    check_refusal("wether = 'rain'", "`weather`");
    check_refusal("entities = [{ type = 'dragon', at = [0, 0, 0] }]", "zombie");
    check_refusal("entities = [{ type = 'pig', at = [0, 0, 0], block = 'stone' }]", "`item`");
    check_refusal("camera = { yaw = 10, look_at = [0, 0, 0] }", "`look_at`");
    check_refusal("materials.red.color = [255, 0, 0]", "from 0 to 1");
    check_refusal("materials.wet = { like = 'stone', smoothness = 1 }", "give a `color`");
    check_refusal("materials.wax = { porosity = 1, subsurface = 1 }", "one channel");
}

TEST_CASE("a value at the very end of its range is accepted") {
    CHECK(scene_from("frame_time = 0.001").frame_time == 0.001F);
}

TEST_CASE("scenes extend each other, but not in a circle") {
    const TemporaryFolder folder(
        Files{{"/scenes/cave.toml", "extends = 'cave'\r\ntime = 'noon'\r\n"},
              {"/a.toml", "extends = 'b.toml'"},
              {"/b.toml", "extends = 'a.toml'"}});
    const Scene scene = load_scene("cave", {folder.path(), folder / "scenes"});
    CHECK(scene.terrain.kind == TerrainKind::Caves);
    CHECK(scene.time == 6000);
    CHECK_THROWS_WITH(load_scene("a.toml", {folder.path()}),
                      Catch::Matchers::EndsWith("extends itself"));
}

}  // namespace
}  // namespace shaderpack::testing
