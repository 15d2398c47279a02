#include "renderer/scene/build_world.h"
#include "renderer/world/surroundings.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("water dims the sky, and a slab stops light only through its whole side", "[save]") {
    const World world = build_world(scene_from(R"(blocks = [
        { block = "stone", at = [-8, 60, -1], to = [8, 66, 1] },
        { block = "water", at = [-6, 62, 0], to = [-6, 66, 0] },
        { block = "air", at = [0, 62, 0], to = [0, 65, 0] },
        { block = "oak_slab", at = [0, 66, 0] },
        { block = "air", at = [3, 62, 0], to = [7, 62, 0] },
        { block = "torch", at = [3, 62, 0] },
        { block = "oak_slab", at = [4, 62, 0] },
        { block = "oak_slab[type=top]", at = [5, 62, 0] },
    ])"));
    CHECK(+world.light_at({-6, 62, 0}).sky == 10);
    CHECK(+world.light_at({0, 66, 0}).sky == 15);
    CHECK(+world.light_at({0, 65, 0}).sky == 0);
    CHECK(+world.light_at({4, 62, 0}).block == 13);
    CHECK(+world.light_at({5, 62, 0}).block == 0);
}

TEST_CASE("glass stops the rain and not the sky's light", "[save]") {
    const World world =
        build_world(scene_from("terrain.kind = 'flat'\nrender_distance = 2\nblocks = [{ block = "
                               "'glass', at = [0, 70, 0] }]"));
    CHECK(world.open_sky_level(0, 0) == 64);
    CHECK(world.rain_level(0, 0) == 71);
}

TEST_CASE("a section's surroundings are the world's cells, also at its edges", "[save]") {
    const World world = build_world(scene_from("render_distance = 2\nterrain.kind = 'hills'"));
    const ivec3 section = GENERATE(ivec3(0, 4, 0), ivec3(-2, 2, 2), ivec3(2, 7, -2));
    const Surroundings around(world, section);
    int wrong = 0;
    for_each_cell(ivec3(-1), ivec3(16), [&](const ivec3& cell) {
        const int index = Surroundings::index(cell);
        wrong += around.blocks[index] != world.id_at(section * 16 + cell) ||
                 around.light[index] != world.light_at(section * 16 + cell);
    });
    CHECK(wrong == 0);
}

}  // namespace
}  // namespace shaderpack::testing
