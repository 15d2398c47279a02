#include "compiler/source/text.h"
#include "renderer/mesh/terrain_mesher.h"
#include "renderer/scene/block_textures.h"
#include "renderer/scene/build_world.h"
#include "renderer/scene/scene_file.h"
#include "renderer/scene/textures.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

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
        CHECK((at_eye.fluid == Fluid::Water) == (file.name == "underwater"));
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
    GameTextures textures(scene, world, nullptr);
    const SectionMesh mesh = TerrainMesher(world, textures.blocks(), {}).mesh({0, 0, 0});
    CHECK(mesh[0].size() == 10);
    CHECK(mesh[1].size() == 12);  // Leaves show their inner faces,
    CHECK(mesh[2].size() == 12);  // and water its surface from below.
}

TEST_CASE("an absurd scene is refused by a limit that it names") {
    CHECK_THROWS_WITH(build_world(scene_from("render_distance = 32\nblocks = [{ block = 'stone', "
                                             "at = [-500, 0, -500], to = [500, 200, 500] }]")),
                      Catch::Matchers::EndsWith("the limit is 64 million"));
    std::string crowd;
    for (int count = 0; count < 2001; ++count)
        crowd += "[[entities]]\ntype = 'pig'\nat = [0, 0, 0]\n";
    CHECK_THROWS_WITH(scene_from(crowd), Catch::Matchers::EndsWith("2000 entities"));
}

}  // namespace
}  // namespace shaderpack::testing
