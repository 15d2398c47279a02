#include "renderer/mesh/terrain_mesher.h"

#include "compiler/game/registries.h"
#include "renderer/mesh/placement.h"
#include "renderer/scene/build_world.h"
#include "tests/renderer/assets/made_assets.h"
#include "tests/renderer/render_support.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

/// Some blocks in the section at the origin, with a game of our own making.
struct Meshed {
    explicit Meshed(const std::string& blocks, Files files = {})
        : scene(scene_from("blocks = [" + blocks + "]")),
          assets(game_assets(std::move(files))),
          world(build_world(scene)),
          looks(scene, world, assets) {}

    std::vector<TerrainQuad> layer(BlockLayer which, const MeshOptions& options = {}) {
        return TerrainMesher(world, looks, options).mesh({0, 0, 0})[static_cast<int>(which)];
    }

    Scene scene;
    Assets assets;
    World world;
    BlockLooks looks;
};

std::string block_at(const std::string& block, int x, int y, int z) {
    return fmt::format("{{ block = '{}', at = [{}, {}, {}] }},", block, x, y, z);
}

/// The vertex of a level face that is at a place, seen from above.
TerrainVertex top_vertex(const std::vector<TerrainQuad>& quads, float x, float z, float above = 0) {
    for (const TerrainQuad& quad : quads) {
        const vec3 span = glm::abs(quad.vertices[0].point() - quad.vertices[2].point());
        for (const TerrainVertex& vertex : quad.vertices) {
            const vec3 point = vertex.point();
            if (span.x > 0.9F && span.z > 0.9F && point.y > above &&
                glm::distance(vec2(point.x, point.z), vec2(x, z)) < 0.01F)
                return vertex;
        }
    }
    FAIL("no vertex there");
    return {};
}

Files with_texture(const std::string& block, int alpha, const std::string& face = "") {
    Files files = cube_block(block, face);
    files['/' + resource_path(block.substr(0, block.find(':') + 1) + "block/" +
                                  block.substr(block.find(':') + 1),
                              "textures", ".png")] = plain_png({255, 255, 255, alpha});
    return files;
}

TEST_CASE("a face is hidden by as much as its neighbour covers", "[mesh]") {
    const Files slab = {
        {"blockstates/oak_slab.json", R"({"variants": {"": {"model": "slab"}}})"},
        {"models/slab.json",
         R"({"textures": {"a": "block/stone"}, "elements": [{"from": [0, 0, 0], "to": [16, 8, 16],
            "faces": {"west": {"texture": "#a", "cullface": "west"}, "east": {"texture": "#a", "cullface": "east"}}}]})"}};
    const std::string two = block_at("oak_slab", 1, 1, 1) + block_at("oak_slab", 2, 1, 1);
    CHECK(Meshed(two, slab).layer(BlockLayer::Solid).size() == 2);
    CHECK(Meshed(two + block_at("stone", 3, 1, 1), slab).layer(BlockLayer::Solid).size() == 1 + 6);

    const std::string pair =
        block_at("glass", 1, 1, 1) + block_at("glass", 2, 1, 1) + block_at("stone", 3, 1, 1);
    Meshed glass(pair, with_texture("glass", 0));
    CHECK(glass.layer(BlockLayer::Cutout).size() == 9);
    CHECK(glass.layer(BlockLayer::Solid).size() == 6);
}

TEST_CASE("texels choose a face's layer, within the game's table before 26.1", "[mesh]") {
    const auto is_blended = [](const std::string& block, int version) {
        Files files = with_texture(block, 128);
        files["/version.json"] = fmt::format(R"({{"world_version": {}}})", version);
        return !Meshed(block_at(block, 1, 1, 1), files).layer(BlockLayer::Translucent).empty();
    };
    CHECK(is_blended("glass", 4786));
    CHECK_FALSE(is_blended("glass", 4671));
    CHECK(is_blended("ice", 4671));
    CHECK(is_blended("mod:jelly", 4671));
}

TEST_CASE("a corner is darkened by the blocks beside it, and takes their cells' light", "[mesh]") {
    Meshed yard(block_at("stone", 1, 1, 1) + block_at("stone", 2, 2, 1) +
                block_at("stone", 1, 2, 2));
    const auto quads = yard.layer(BlockLayer::Solid, {.separate_ao = true});
    const auto floor = *std::ranges::find(quads, vec3(1.5, 2, 1.5), &TerrainQuad::center);
    CHECK(+top_vertex({floor}, 1, 1).color.a == 255);
    CHECK(+top_vertex({floor}, 2, 1).color.a == 204);
    CHECK(+top_vertex({floor}, 2, 2).color.a == 102);
    CHECK(+top_vertex({floor}, 2, 2).light.y == 240);
}

TEST_CASE("a vertex carries its block's ID and light, and a waterlogged block water's too",
          "[mesh]") {
    const MeshOptions options{.block_id = [](const BlockState& state) {
        return state.type.name == "water" ? 8 : state.property("lit") == "true" ? 5 : -1;
    }};
    Meshed fire(block_at("campfire[waterlogged=true]", 1, 1, 1), with_texture("campfire", 0));
    const TerrainVertex log = fire.layer(BlockLayer::Cutout, options).at(0).vertices[0];
    CHECK(log.entity == (5 + 1) * 2);
    CHECK(log.mid_block == glm::i8vec4(32, 32, -32, 15));
    CHECK(fire.layer(BlockLayer::Translucent, options).at(0).vertices[0].entity == (8 + 1) * 2 + 1);
}

TEST_CASE("a fluid slopes towards lower cells, and shows its flowing sprite there", "[mesh]") {
    Meshed stream(block_at("water", 1, 1, 1) + block_at("water[level=4]", 2, 1, 1) +
                  block_at("stone", 1, 1, 0));
    const auto quads = stream.layer(BlockLayer::Translucent);
    const auto height = [&](float x, float z) {
        return top_vertex(quads, x, z, 1.05F).point().y - 1 + 0.001F;
    };
    using Catch::Matchers::WithinAbs;
    CHECK_THAT(height(1, 2), WithinAbs(80.0 / 9 / 12, 1e-3));
    CHECK_THAT(height(1, 1), WithinAbs(80.0 / 9 / 11, 1e-3));
    CHECK_THAT(height(2, 2), WithinAbs(84.0 / 9 / 13, 1e-3));

    const vec2 flowing = vec2(stream.looks.atlas().find("block/water_flow")->corner + 8) /
                         vec2(stream.looks.atlas().size());
    CHECK(glm::distance(vec2(top_vertex(quads, 1, 2, 1.05F).mid_uv) / 32768.0F, flowing) < 1e-4F);
    // Downstream is down the sprite.
    CHECK((top_vertex(quads, 2, 2, 1.05F).uv.y & 0x7FFF) >
          (top_vertex(quads, 1, 2, 1.05F).uv.y & 0x7FFF));
}

TEST_CASE("a tint is blended over five columns", "[mesh]") {
    Meshed lawn("{ block = 'grass_block', at = [0, 1, 8], to = [15, 1, 8] }",
                with_texture("grass_block", 255, R"(, "tintindex": 0)"));
    const BiomeId swamp = lawn.world.id_of(*find_biome("swamp"));
    auto& biomes = lawn.world.chunk({0, 0})->section_at(0).biomes;
    for (std::size_t cell = 0; cell < biomes.size(); ++cell)
        biomes[cell] = cell % 4 >= 2 ? swamp : 0;
    const auto quads = lawn.layer(BlockLayer::Solid);
    CHECK(+top_vertex(quads, 5, 8, 1.5F).color.g == 0xBD);
    CHECK(+top_vertex(quads, 7, 8, 1.5F).color.g == 166);  // Three tenths of the way.
    CHECK(+top_vertex(quads, 11, 8, 1.5F).color.g == 0x70);
}

TEST_CASE("a block's place picks its variant and moves a plant, as in the game", "[mesh]") {
    // From Java's own arithmetic.
    CHECK(position_seed({-4000, 70, 123456}) == 77997464762189);
    CHECK(JavaRandom(42).below(10) == 0);
    CHECK(JavaRandom(42).next_long() == -5025562857975149833);

    Meshed plant(block_at("short_grass", 3, 1, 5), with_texture("short_grass", 0));
    const vec3 moved = plant.layer(BlockLayer::Cutout).at(0).center() - vec3(3.5, 1, 5.5);
    CHECK(glm::distance(moved, vec3(0.0833, -0.1333, -0.1833)) < 1e-3F);

    Meshed field(
        "{ block = 'mod:it', at = [0, 1, 0], to = [15, 1, 15] }",
        {{"/assets/mod/blockstates/it.json",
          R"({"variants": {"": [{"model": "block/cube", "weight": 3}, {"model": "none"}]}})"},
         {"models/none.json", "{}"}});
    const auto cubes = field.layer(BlockLayer::Solid).size() / 6;
    CHECK((cubes > 170 && cubes < 215));
}

TEST_CASE("a mod's leaves are tinted only if they are grey", "[mesh]") {
    const auto red_of = [](const Rgba& texel) {
        Files files = cube_block("mod:teak_leaves", R"(, "tintindex": 0)");
        files["/assets/mod/textures/block/teak_leaves.png"] = plain_png(texel);
        return +Meshed(block_at("mod:teak_leaves", 1, 1, 1), files)
                    .layer(BlockLayer::Solid)
                    .at(0)
                    .vertices[0]
                    .color.r;
    };
    CHECK(red_of({99, 99, 99, 255}) == 0x77);
    CHECK(red_of({200, 99, 0, 255}) == 255);
}

TEST_CASE("a mod's block that is no cube is not black", "[mesh]") {
    Meshed cog(block_at("mod:cog", 1, 1, 1),
               {{"/assets/mod/blockstates/cog.json", R"({"variants": {"": {"model": "cog"}}})"},
                {"models/cog.json", R"({"ambientocclusion": false, "textures": {"a": "block/stone"},
            "elements": [{"from": [0, 0, 0], "to": [16, 8, 16], "faces": {"up": {"texture": "#a"}}}]})"}});
    CHECK(+cog.layer(BlockLayer::Solid).at(0).vertices[0].light.y >= 224);
}

TEST_CASE("new states are taken in, and a larger atlas is announced", "[mesh]") {
    Files files = cube_block("dirt");
    files.merge(with_texture("sand", 255));
    files["textures/block/dirt.png"] = plain_png(Rgba(255), 512, 512);
    files.merge(cube_block("clay"));
    files["textures/block/clay.png"] = files["textures/block/dirt.png"];
    Meshed plot(block_at("stone", 1, 1, 1), files);
    TerrainMesher mesher(plot.world, plot.looks, {});
    plot.world.set({5, 1, 1}, plot.world.id_of("sand"));
    plot.world.id_of("dirt");
    CHECK_FALSE(mesher.update({}));
    CHECK(mesher.mesh({0, 0, 0})[0].size() == 12);
    plot.world.id_of("clay");
    CHECK(mesher.update({}));
}

TEST_CASE("every block of the game has a stand-in", "[mesh]") {
    const Scene scene;
    const Assets none;
    const World world = build_world(scene);
    BlockLooks looks(scene, world, none);
    for (const std::string_view name : game_blocks()) {
        const BlockState state = saved_block(name);
        const BlockLook& look = looks.of(state);
        // These are drawn only against the sides that they grow on.
        if (state.facts.is_invisible || state.property("up") == "false") continue;
        CAPTURE(name);
        CHECK((!look.first_quads().empty() || !look.entity.empty() || look.fluid.still != nullptr));
    }
}

}  // namespace
}  // namespace shaderpack::testing
