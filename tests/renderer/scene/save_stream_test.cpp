#include "renderer/scene/distant_terrain.h"
#include "tests/renderer/save/saved_world.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

/// Dark as stored, with a hollow from level 16 to 31.
std::string stored_cave_chunk() {
    Fields roof = section_of(2, "stone");
    roof["SkyLight"] = light_tag([](const ivec3&) { return 0; });
    return chunk_nbt({section_of(0, "stone"), roof}, {{"isLightOn", byte_tag(1)}});
}

TEST_CASE("chunks come in nearest first, and go once they are far behind", "[save]") {
    const TemporaryFolder save;
    write_regions(save.path(), tiled({-1, -1}, {20, 1}, stored_cave_chunk()));
    SavedWorld saved(save.path(), "camera.position = [8, 70, 8]");
    CHECK(saved.world.chunk({3, 0}) != nullptr);
    CHECK(saved.world.chunk({4, 0}) == nullptr);

    const dvec3 far_on(15 * 16 + 8, 70, 8);
    CHECK(saved.stream.follow(far_on, 1));
    CHECK(saved.world.chunk_places() == std::vector{ivec2(15, 0)});
    CHECK_FALSE(saved.stream.follow(far_on));
    CHECK(saved.world.chunk_places().size() == 21);
}

TEST_CASE("a scene builds on its save, and the light follows across chunks", "[save]") {
    const TemporaryFolder save;
    write_regions(save.path(), tiled({-2, -2}, {2, 2}, stored_cave_chunk()));
    const SavedWorld saved(save.path(), R"(camera.position = [8, 20, 8]
        blocks = [{ block = "glowstone", at = [15, 20, 8] },
                  { block = "air", at = [0, 32, 0], to = [0, 47, 0] },
                  { block = "dirt", at = [-3, 10, 0], to = [3, 20, 0], replace = "stone" },
                  { block = "sand", at = [50, 64, 8] }])");
    CHECK(saved.world.light_at({19, 20, 8}) == Light{11, 0});
    CHECK(saved.world.light_at({-2, 20, 0}) == Light{0, 13});
    CHECK(saved.block_at({-3, 15, 0}) == "dirt");
    CHECK(saved.block_at({3, 16, 0}) == "air");
    CHECK(saved.block_at({50, 64, 8}) == "sand");  // Where the save has no chunk.
}

TEST_CASE("light is the same whichever way the chunks arrive", "[save]") {
    const TemporaryFolder save;
    const auto lamp_at_edge = [](const ivec3& cell) {
        return cell == ivec3(0, 4, 8) ? "glowstone" : "air";
    };
    Fields stored = section_of(1, lamp_at_edge);
    stored["BlockLight"] = light_tag([](const ivec3& cell) {
        return std::max(15 - cell.x - std::abs(cell.y - 4) - std::abs(cell.z - 8), 0);
    });
    const std::string lamplit = GENERATE(true, false)
                                    ? chunk_nbt({stored}, {{"isLightOn", byte_tag(1)}})
                                    : chunk_nbt({stored});
    write_regions(save.path(), SavedChunks{{{3, 0}, chunk_nbt({})}, {{4, 0}, lamplit}});
    SavedWorld saved(save.path(), "camera.position = [8, 20, 8]");
    CHECK(+saved.world.light_at({60, 20, 8}).block == 0);
    saved.stream.follow({40, 20, 8});
    CHECK(+saved.world.light_at({60, 20, 8}).block == 11);
}

TEST_CASE("distant terrain has the save's ground and water, and not its dark caves", "[save]") {
    const TemporaryFolder save;
    write_regions(
        save.path(),
        SavedChunks{
            {{5, 0},
             chunk_nbt({section_of(0, "stone"), section_of(2, "sand"), section_of(3, "water")})},
            {{13, 0}, chunk_nbt({section_of(5, "oak_leaves")})}});
    const SavedWorld saved(save.path(), "camera.position = [8, 70, 8]\ndistant_distance = 16");
    const DistantMesh mesh =
        mesh_distant_terrain(saved.scene, Assets(), saved.scene.camera.position);
    // Each by its level, material and face.
    std::map<std::array<int, 3>, int> level_faces;
    for (const auto* vertices : {&mesh.land, &mesh.water}) {
        for (const DistantVertex& vertex : *vertices) {
            if (vertex.extra.y <= Up)
                ++level_faces[{vertex.position.y + mesh.origin.y, vertex.extra.x, vertex.extra.y}];
        }
    }
    CHECK(level_faces == std::map<std::array<int, 3>, int>{{{48, 9, Up}, 4 * 64},
                                                           {{64, 12, Up}, 4 * 64},
                                                           {{96, 1, Up}, 4 * 16},
                                                           {{80, 1, Down}, 4 * 16}});
}

}  // namespace
}  // namespace shaderpack::testing
