#include "compiler/source/text.h"
#include "renderer/scene/block_textures.h"
#include "renderer/scene/build_world.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/terrain_mesher.h"
#include "tests/support/catch.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

Scene scene_from(const std::string& toml) {
    Scene scene;
    change_scene(scene, toml, "scene.toml");
    return scene;
}

TEST_CASE("every block has its textures") {
    for (const BlockType& block : builtin_blocks().subspan(1)) {
        for (const std::string& name : {block.side, block.top, block.bottom}) {
            CAPTURE(name);
            CHECK(paint_block_texture(name).specular.width == 16);
        }
    }
}

TEST_CASE("no built-in scene has its camera inside a block") {
    for (const EmbeddedFile& file : builtin_scenes()) {
        CAPTURE(file.name);
        const Scene scene = load_scene(file.name);
        const BlockTraits at_eye = build_world(scene).traits_at(cell_of(scene.camera.position));
        CHECK_FALSE(at_eye.opaque);
        CHECK(at_eye.holds_water == (file.name == "underwater"));
    }
}

TEST_CASE("light falls by a level a block and goes around walls") {
    const World world = build_world(scene_from(R"(blocks = [
        { block = "stone", at = [0, 60, 0], to = [8, 64, 8], shape = "hollow" },
        { block = "glass", at = [0, 62, 4] },
        { block = "torch", at = [7, 61, 7] },
    ])"));
    CHECK(+world.light_at({-1, 62, 4}).sky == 15);
    CHECK(+world.light_at({3, 62, 4}).sky == 11);
    CHECK(+world.light_at({5, 62, 6}).block == 10);
    CHECK(+world.light_at({9, 61, 7}).block == 0);
}

TEST_CASE("hidden faces are left out, and each block goes to its layer") {
    const Scene scene = scene_from(R"(blocks = [
        { block = "stone", at = [1, 1, 1], to = [2, 1, 1] },
        { block = "oak_leaves", at = [1, 5, 1], to = [2, 5, 1] },
        { block = "water", at = [1, 9, 1], to = [2, 9, 1] },
    ])");
    const World world = build_world(scene);
    const SectionMesh mesh =
        TerrainMesher(world, scene.biome, GameTextures(scene, world, nullptr), {}).mesh({0, 0, 0});
    CHECK(mesh[0].size() == 10);
    CHECK(mesh[1].size() == 12);  // Leaves show their inner faces,
    CHECK(mesh[2].size() == 12);  // and water its surface from below.
}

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
