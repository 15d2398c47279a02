#include "compiler/package/zip_writer.h"
#include "compiler/source/disk.h"
#include "renderer/assets/game_data.h"
#include "renderer/assets/game_jar.h"
#include "tests/renderer/assets/made_assets.h"
#include "tests/support/says.h"
#include "tests/support/tool.h"

namespace shaderpack::testing {
namespace {

TEST_CASE("each pack and mod lies over the last, with the overlays that suit the game",
          "[assets]") {
    const std::string file = "assets/minecraft/textures/a.txt";
    const TemporaryFolder folder(
        Files{{"/game/version.json",
               R"({"world_version": 4671, "pack_version": {"resource_major": 75}})"},
              {"/game/" + file, "game"},
              {"/pack/" + file, "pack"},
              {"/pack/new/" + file, "new"},
              {"/pack/old/" + file, "old"},
              {"/pack/pack.mcmeta", R"({"overlays": {"entries": [
            {"directory": "new", "min_format": [70, 0], "max_format": 80},
            {"directory": "old", "formats": {"min_inclusive": 1, "max_inclusive": 40}}]}})"}});
    write_zip(files_in_memory({{'/' + file, "mod"}}), folder / "mods/a.jar");
    write_zip(files_in_memory({{"/Only.class", ""}}), folder / "mods/b.jar");

    CHECK(Assets({folder / "game"}, {}).data_version() == 4671);
    CHECK(Assets({folder / "game"}, {folder / "mods", folder / "pack"}).read(file) == "new");
    CHECK(Assets({folder / "game"}, {folder / "pack", folder / "mods"}).read(file) == "mod");
    CHECK(Assets({"none"}, {folder / "pack"}).read(file) == "pack");
    CHECK_FALSE(Assets({"none"}, {folder / "pack"}).has_game());
    CHECK_THROWS_WITH(Assets({folder / "pack/new/assets"}, {}),
                      says("is not a resource pack or a jar"));
}

TEST_CASE("no name leads out of the assets", "[assets]") {
    CHECK(resource_path("mod:block/cog", "models", ".json") == "assets/mod/models/block/cog.json");
    for (const char* name : {"../../secret", "..:a", "/etc/passwd", "a:b:c", "a\\b", ""})
        CHECK_THROWS(resource_path(name, "models", ".json"));
}

TEST_CASE("the newest release of any launcher is the game", "[assets]") {
    const TemporaryFolder home(
        Files{{"/own/versions/1.9/1.9.jar", "x"},
              {"/own/versions/1.21.4/1.21.4.jar", "x"},
              {"/own/versions/26.4-snapshot-1/26.4-snapshot-1.jar", "x"},
              {"/own/versions/27.1/27.1.jar", ""},
              {"/prism/libraries/com/mojang/minecraft/1.21.11/minecraft-1.21.11-client.jar", "x"},
              {"/modrinth/meta/versions/26.1-0.18.4/26.1-0.18.4.jar", "x"}});
    std::vector<std::filesystem::path> launchers = {home / "absent"};
    CHECK(find_game_jar(launchers).empty());
    for (const auto& [launcher, jar] : {std::pair("own", "1.21.4.jar"),
                                        {"prism", "minecraft-1.21.11-client.jar"},
                                        {"modrinth", "26.1-0.18.4.jar"}}) {
        launchers.emplace_back(home / launcher);
        CHECK(find_game_jar(launchers).filename() == jar);
    }
}

TEST_CASE("a tag holds the blocks of the tags in it", "[assets]") {
    const Assets assets = game_assets({{"/data/minecraft/tags/block/logs.json",
                                        R"({"values": ["#mod:logs", "minecraft:oak_log"]})"},
                                       {"/data/mod/tags/blocks/logs.json",
                                        R"({"values": [{"id": "mod:teak"}, "#minecraft:logs"]})"}});
    CHECK(blocks_in_tag(assets, "logs") == std::set<std::string>{"mod:teak", "oak_log"});
}

TEST_CASE("a biome's colours come from its file and the colormaps", "[assets]") {
    Image map(256, 256, Rgba(255));
    map.at(127, 191) = {0, 255, 0, 255};
    const Assets assets =
        game_assets({{"textures/colormap/grass.png", encode_png(map)},
                     {"/data/mod/worldgen/biome/moor.json", R"({"temperature": 0.5, "downfall": 0.5,
            "effects": {"water_color": "#0000ff", "foliage_color": 16711680}})"}});
    Biome moor = *find_biome("plains");
    moor.name = "mod:moor";
    const BiomeColors colors = BiomePainter(assets).colors_of(moor);
    CHECK(colors[0] == vec3(0, 1, 0));
    CHECK(colors[1] == vec3(1, 0, 0));
    CHECK(colors[3] == vec3(0, 0, 1));
    CHECK(BiomePainter(assets).colors_of(*find_biome("swamp"))[0] == hex_color(0x6A7039));
}

}  // namespace
}  // namespace shaderpack::testing
