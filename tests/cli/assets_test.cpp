#include <cstdlib>

#include "compiler/package/zip_writer.h"
#include "compiler/source/text.h"
#include "tests/renderer/assets/made_assets.h"
#include "tests/renderer/render_support.h"
#include "tests/renderer/save/saved_world.h"
#include "tests/support/catch.h"

namespace shaderpack::testing {
namespace {

/// A pack that shows the red of the albedo, the block's ID and the green of the specular map, with
/// a world of one block in `world`, and a game whose stone has a red of 128 in `game.jar`.
struct Workshop {
    explicit Workshop(const std::string& ground, Files game = {}, const std::string& ids = "")
        : pack(with_vertex_stages(
              {{"block.properties", ids},
               {"gbuffers_terrain.vsh",
                glsl(
                    "in vec2 mc_Entity; out vec3 data;",
                    "gl_Position = ftransform(); data = vec3(gl_MultiTexCoord0.xy, mc_Entity.x);")},
               {"gbuffers_terrain.fsh",
                writing("0",
                        "vec4(texture(gtexture, data.xy).r, data.z / 255.0, texture(specular, "
                        "data.xy).g, 1)",
                        "in vec3 data; uniform sampler2D gtexture; uniform sampler2D specular;")},
               {"gbuffers_block.vsh",
                glsl("out vec2 uv;", "gl_Position = ftransform(); uv = gl_MultiTexCoord0.xy;")},
               {"gbuffers_block.fsh",
                writing("0", "vec4(texture(gtexture, uv).r, float(blockEntityId) / 255.0, 1, 1)",
                        "in vec2 uv; uniform sampler2D gtexture; uniform int blockEntityId;")}})) {
        write_regions(pack / "world", tiled({0, 0}, {0, 0}, ground_chunk(ground)));
        write_zip(files_in_memory(game_files(std::move(game))), pack / "game.jar");
    }

    ToolRun draw(Lines more) const {
        more.insert(more.begin(), {"--scene", "empty", "--world", pack / "world", "--camera",
                                   "8.5,66,8.5,0,90", "--with", "render_distance=2"});
        return render_small(pack, more);
    }
    ToolRun draw() const { return draw({"--assets", pack / "game.jar"}); }
    glm::ivec3 middle() const { return picture_in(pack).at(16, 9); }

    TemporaryFolder pack;
};

#ifndef _WIN32
TEST_CASE("a world finds the installed game, and a built-in scene does not", "[assets]") {
    const Workshop shop("stone");
    const std::string home = std::getenv("HOME") != nullptr ? std::getenv("HOME") : "";
    setenv("HOME", (shop.pack / "home").c_str(), 1);
    const Lines flat = {"--scene",  "flat",           "--with", "terrain.block=stone",
                        "--camera", "8.5,66,8.5,0,90"};
    render_small(shop.pack, flat);
    const Image alone = picture_in(shop.pack);
    CHECK(has_text(shop.draw({}).err, "our own blocks stand in"));
    CHECK(has_text(shop.draw({"--assets", "auto"}).err, "name it with --assets"));

    write_zip(files_in_memory(game_files()), shop.pack / "home/.minecraft/versions/1.21/1.21.jar");
    CHECK(has_text(shop.draw({}).err, "1.21.jar"));
    CHECK(shop.middle().r == 128);
    CHECK(has_text(shop.draw({"--assets", "none"}).err, "our own blocks stand in"));
    render_small(shop.pack, flat);
    CHECK(picture_in(shop.pack).pixels == alone.pixels);
    setenv("HOME", home.c_str(), 1);
}
#endif

TEST_CASE("a mod's block has its model, maps and tags, and moves with the clock", "[assets]") {
    Image strip(1, 2, {10, 0, 0, 255});
    strip.at(0, 1).r = 20;
    Files mod = cube_block("mod:ore");
    mod.insert(
        {{"/assets/mod/textures/block/ore.png", encode_png(strip)},
         {"/assets/mod/textures/block/ore.png.mcmeta", R"({"animation": {"frametime": 20}})"},
         {"/assets/mod/textures/block/ore_s.png", plain_png({0, 231, 0, 255})},
         {"/data/c/tags/block/ores.json", R"({"values": ["mod:ore"]})"}});
    const Workshop shop("mod:ore", {}, "block.6 = ore other:ore\nblock.7 = %c:ores");
    write_zip(files_in_memory(mod), shop.pack / "mods/mod.jar");
    Lines modded = {"--assets", shop.pack / "game.jar", "--resource-pack", shop.pack / "mods"};
    REQUIRE(shop.draw(modded).status == 0);
    CHECK(shop.middle() == glm::ivec3(10, 7, 231));
    modded.insert(modded.end(), {"--with", "clock=1.5"});
    shop.draw(modded);
    CHECK(shop.middle().r == 20);
}

TEST_CASE("an old save's block has the model and the ID of its new name", "[assets]") {
    Files game = cube_block("short_grass");
    game["textures/block/short_grass.png"] = plain_png({77, 0, 0, 255});
    const Workshop shop("grass", game, "block.3 = grass\nblock.4 = short_grass");
    shop.draw();
    CHECK(shop.middle() == glm::ivec3(77, 4, 0));
    shop.draw({"--assets", shop.pack / "game.jar", "--mc", "1.20.1"});
    CHECK(shop.middle().g == 3);
}

TEST_CASE("a chest is drawn as a block entity, in the game's skin", "[assets]") {
    const Workshop shop("stone",
                        {{"textures/entity/chest/normal.png", plain_png({99, 0, 0, 255}, 64, 64)}},
                        "block.12 = chest:facing=east");
    const ToolRun result =
        shop.draw({"--assets", shop.pack / "game.jar", "--with",
                   "blocks=[{ block = 'chest[facing=east]', at = [8, 64, 8] }]"});
    CHECK_FALSE(has_text(result.out + result.err, "no model"));
    CHECK(shop.middle() == glm::ivec3(99, 12, 255));
}

TEST_CASE("blocks with no model or no texture are counted and named, and the rest is drawn",
          "[assets]") {
    Files game = cube_block("dirt");
    game.insert({{"blockstates/sand.json", "{"}, {"textures/block/dirt.png", "not a picture"}});
    const Workshop shop("stone", game);
    const ToolRun result =
        shop.draw({"--assets", shop.pack / "game.jar", "--with",
                   "blocks=[{ block = 'mod:cog', at = [0, 64, 0], to = [2, 64, 0] }, { block = "
                   "'sand', at = [0, 64, 1] }, { block = 'dirt', at = [0, 64, 2] }]"});
    CHECK(result.status == 0);
    CHECK(shop.middle().r == 128);
    const std::string said = result.out + result.err;
    CHECK(has_text(said, "no model for 4 blocks of 2 kinds"));
    CHECK(has_text(said, "mod:cog and sand (assets/minecraft/blockstates/sand.json: parse error"));
    CHECK(has_text(said, "dirt.png is not a readable PNG"));
}

TEST_CASE("check lists a world's glowing, translucent and plant blocks that have no ID",
          "[assets]") {
    const TemporaryFolder pack(
        with_vertex_stages({{"final.fsh", plain_fragment},
                            {"block.properties", "block.1 = torch %leaves furnace:lit=false"}}));
    const char* row[] = {"lava", "lava",  "furnace[lit=true]", "torch",
                         "ice",  "poppy", "oak_leaves",        "dirt"};
    write_regions(pack / "world",
                  tiled({0, 0}, {0, 0}, chunk_nbt({section_of(0, [&](const ivec3& cell) {
                            return cell.y == 0 && cell.x < 8 ? row[cell.x] : "air";
                        })})));
    const ToolRun result =
        run({"check", pack.path(), "--world", pack / "world", "--assets", "none"});
    CHECK(result.status == 0);
    CHECK(has_text(result.out, "glowing blocks have no ID: `lava` (32) and `furnace` (16)\n"));
    CHECK(has_text(result.out, "translucent blocks have no ID: `ice` (16)\n"));
    CHECK(has_text(result.out, "plants have no ID: `poppy` (16)\n"));
    CHECK_FALSE(has_text(run({"check", pack.path()}).out, "no ID"));
}

}  // namespace
}  // namespace shaderpack::testing
