#include "renderer/save/save.h"

#include "compiler/source/disk.h"
#include "renderer/scene/scene_file.h"
#include "tests/renderer/save/saved_world.h"
#include "tests/support/containing.h"

namespace shaderpack::testing {
namespace {

std::string one_chunk_region(const std::string& block) {
    return region_file({{{0, 0}, {Compression::None, ground_chunk(block)}}});
}

std::string level_file(Fields data) {
    data.insert({"DataVersion", int_tag(3955)});
    return dat_file({{"Data", compound_tag(data)}});
}

Fields player_at(const dvec3& feet, const std::string& dimension) {
    return {{"Pos", list_tag({double_tag(feet.x), double_tag(feet.y), double_tag(feet.z)})},
            {"Rotation", list_tag({float_tag(450), float_tag(-20)})},
            {"Dimension", text_tag(dimension)}};
}

TEST_CASE("a region holds chunks in every compression, and large ones beside it", "[save]") {
    const TemporaryFolder save;
    const auto packed = [](Compression compression, const std::string& block) {
        return PackedChunk{compression,
                           compress(compression, chunk_nbt({section_of(3, [&](const ivec3& cell) {
                                        return cell.y < 9 ? block : "air";
                                    })}))};
    };
    write_regions(save / "region", {{{0, 0}, packed(Compression::Gzip, "stone")},
                                    {{-1, 0}, packed(Compression::Zlib, "dirt")},
                                    {{0, -1}, packed(Compression::None, "sand")},
                                    {{-1, -1}, packed(Compression::Lz4, "clay")},
                                    {{-2, -1}, {static_cast<Compression>(128 + 2), ""}}});
    write_file(save / "region/c.-2.-1.mcc", packed(Compression::Zlib, "gravel").bytes);
    write_file(save / "region/r.1.0.mca", "");
    const SavedWorld saved(save.path(), "camera.position = [0, 70, 0]");
    CHECK(saved.block_at({0, 50, 0}) == "stone");
    CHECK(saved.block_at({-1, 50, 0}) == "dirt");
    CHECK(saved.block_at({0, 50, -1}) == "sand");
    CHECK(saved.block_at({-1, 50, -1}) == "clay");
    CHECK(saved.block_at({-17, 50, -1}) == "gravel");
    CHECK(saved.stream.faults().empty());
}

TEST_CASE("chunks that cannot be drawn are counted and named, and the rest are read", "[save]") {
    const TemporaryFolder save;
    const auto plain = [](const std::string& nbt) { return PackedChunk{Compression::None, nbt}; };
    write_regions(save.path(),
                  {{{0, 0}, plain(ground_chunk())},
                   {{1, 0}, {Compression::Zlib, "rubbish"}},
                   {{1, 1}, {Compression::Zlib, "more rubbish"}},
                   {{0, 1}, {static_cast<Compression>(127), "custom"}},
                   {{-1, 0}, {static_cast<Compression>(130), ""}},
                   {{-1, 1}, plain(nbt_file({{"Level", compound_tag({})}}))},
                   {{-2, 0}, plain(chunk_nbt({}, {{"Status", text_tag("minecraft:noise")}}))},
                   {{2, 0}, plain(chunk_nbt({}, {{"DataVersion", int_tag(6000)}}))}});
    const std::string cut = region_file({{{0, -1}, plain(ground_chunk())}});
    write_file(save / "r.0.-1.mca", cut.substr(0, cut.size() - 9));
    write_file(save / "level.dat", "not NBT");
    const SavedWorld saved(save.path(), "camera.position = [0, 70, 0]");
    CHECK(saved.block_at({0, 50, 0}) == "stone");
    CHECK(
        saved.stream.faults() ==
        Lines{"1 chunk left out, because its .mcc file is missing: -1,0 in r.-1.0.mca",
              "1 chunk left out, because its compression, number 127, is unknown: 0,1 in r.0.0.mca",
              "1 chunk left out, because its length does not fit its region: 0,-1 in r.0.-1.mca",
              "2 chunks left out, each because its zlib data is damaged: 1,0 in r.0.0.mca and 1,1 "
              "in r.0.0.mca",
              "1 chunk left out, because it is from before 1.18 , and has not been visited since: "
              "-1,1 in r.-1.0.mca",
              "level.dat is left out, because its NBT is not a compound"});
    CHECK_THAT(saved.stream.summary(),
               containing("read 2 chunks") &&
                   containing("left out 1 that the game has not finished") &&
                   containing("1 from after 26.3"));
}

TEST_CASE("only so many chunks may be large", "[save]") {
    const TemporaryFolder save;
    const std::string large =
        compress(Compression::Zlib,
                 chunk_nbt({}, {{"padding", bytes_tag(std::string(4 * limits::mebibyte, 'a'))}}));
    std::vector<std::pair<ivec2, PackedChunk>> chunks;
    for_each_place({-6, -6}, {6, 6}, [&](const ivec2& place) {
        chunks.push_back({place, {Compression::Zlib, large}});
    });
    write_regions(save.path(), chunks);
    const auto opened = open_save(save.path(), "");
    World world(biomes().front(), true);
    ChunkLoader loader(opened->dimensions.begin()->second, {}, world);
    std::vector<ivec2> places(chunks.size());
    std::ranges::transform(chunks, places.begin(), [](const auto& chunk) { return chunk.first; });
    loader.read(places, [](const ivec2&, const Chunk&) {});
    CHECK(loader.tally().drawn.size() >= 64);
    CHECK_THAT(loader.tally().faults().at(0), containing("past the limit of 1 MiB"));
}

TEST_CASE("a save to 1.21.11 gives its player, time, weather and dimensions", "[save]") {
    const TemporaryFolder save;
    const Tag types = compound_tag(
        {{"mod:deep/pit", compound_tag({{"type", text_tag("minecraft:the_nether")}})}});
    write_file(
        save / "level.dat",
        level_file({{"Player", compound_tag(player_at({3.25, 64, 4}, "minecraft:the_nether"))},
                    {"SpawnX", int_tag(8)},
                    {"SpawnY", int_tag(60)},
                    {"SpawnZ", int_tag(9)},
                    {"DayTime", long_tag(5'000'000'123)},
                    {"raining", byte_tag(1)},
                    {"WorldGenSettings", compound_tag({{"dimensions", types}})}}));
    write_file(save / "region/r.0.0.mca", one_chunk_region("stone"));
    write_file(save / "DIM-1/region/r.0.0.mca", one_chunk_region("netherrack"));
    write_file(save / "DIM1/region/r.0.0.mca", one_chunk_region("end_stone"));
    write_file(save / "dimensions/mod/deep/pit/region/r.0.0.mca", one_chunk_region("mod:slag"));

    const SavedWorld usual(save.path());
    CHECK(usual.scene.world == WorldKind::Nether);
    CHECK(usual.scene.camera == CameraPose{{3.25, 64.0 + 1.62F, 4}, 90, -20});
    CHECK(usual.scene.time == 5'000'000'123);
    CHECK(usual.scene.rain == 1);
    CHECK(usual.scene.thunder == 0);
    CHECK(usual.block_at({0, 50, 0}) == "netherrack");
    // The spawn is in the ground, so the camera rises.
    CHECK(SavedWorld(save.path(), "dimension = 'overworld'").scene.camera.position ==
          dvec3(8.5, 64.0 + 1.62F, 9.5));
    CHECK(SavedWorld(save.path(), "dimension = 'end'").block_at({0, 50, 0}) == "end_stone");
    const SavedWorld modded(save.path(), "dimension = 'mod:deep/pit'");
    CHECK(modded.block_at({0, 50, 0}) == "mod:slag");
    CHECK(modded.scene.world == WorldKind::Nether);
    CHECK_THROWS_WITH(SavedWorld(save.path(), "dimension = 'moon'"),
                      containing("has no dimension `moon`; it has minecraft:overworld,"));
}

TEST_CASE("a save from 26.1 keeps them in files of their own", "[save]") {
    const TemporaryFolder save;
    const auto data_file = [](const Fields& data) {
        return dat_file({{"data", compound_tag(data)}});
    };
    Fields level = {
        {"spawn", compound_tag({{"pos", ints_tag({1, 70, 2})}, {"yaw", float_tag(30)}})}};
    write_file(save / "level.dat", level_file(level));
    write_file(
        save / "data/minecraft/world_clocks.dat",
        data_file({{"minecraft:overworld", compound_tag({{"total_ticks", long_tag(37000)}})}}));
    write_file(save / GENERATE("data/minecraft/weather.dat",
                               "dimensions/minecraft/overworld/data/minecraft/weather.dat"),
               data_file({{"raining", byte_tag(1)}, {"thundering", byte_tag(1)}}));
    write_file(save / "players/data/00000001-0000-0002-0000-0003ffffffff.dat",
               dat_file(player_at({5, 80, 5}, "minecraft:overworld")));
    write_file(save / "players/data/guest.dat",
               dat_file(player_at({6, 90, 6}, "minecraft:overworld")));
    write_file(save / "dimensions/minecraft/overworld/region/r.0.0.mca", one_chunk_region("dirt"));
    write_file(save / "region/r.0.0.mca", one_chunk_region("stone"));

    const SavedWorld server(save.path());
    CHECK(server.block_at({0, 50, 0}) == "dirt");
    CHECK(server.scene.time == 37000);
    CHECK(server.scene.thunder == 1);
    CHECK(server.scene.camera == CameraPose{{1.5, 70.0 + 1.62F, 2.5}, 30, 0});
    level["singleplayer_uuid"] = ints_tag({1, 2, 3, -1});
    write_file(save / "level.dat", level_file(level));
    CHECK(SavedWorld(save.path()).scene.camera.position.x == 5);
}

TEST_CASE("a lone region is a world, and the camera finds its ground", "[save]") {
    const TemporaryFolder folder;
    write_regions(folder.path(), tiled({1'500'000, -40}, {1'500'002, -38}, ground_chunk()));
    const SavedWorld saved(folder / region_name({1'500'000, -40}));
    const ivec3 eye = cell_of(saved.scene.camera.position);
    CHECK(chunk_of(eye) == ivec2(1'500'001, -39));
    CHECK((eye.y > 64 && eye.y < 72));
    CHECK(saved.block_at({eye.x, 63, eye.z}) == "stone");
}

TEST_CASE("a save is found in a zip, at any depth", "[save]") {
    const TemporaryFolder folder;
    const std::string root = GENERATE("", "backup/My World/", "My World\\");
    store_in_zip(folder / "world.zip",
                 {{root + "level.dat", level_file({{"DayTime", long_tag(77)}})},
                  {root + "region/r.0.0.mca", one_chunk_region("clay")},
                  {"__MACOSX/level.dat", ""}});
    const SavedWorld saved(folder / "world.zip");
    CHECK(saved.scene.time == 77);
    CHECK(saved.block_at({0, 50, 0}) == "clay");
}

TEST_CASE("a save is found by its name, in the game's folder or a launcher's", "[save]") {
    const TemporaryFolder home;
    const ScopedVariable variables[] = {
        {"HOME", home.path()}, {"APPDATA", home.path()}, {"XDG_DATA_HOME", home.path()}};
    write_file(home / ".minecraft/saves/My World/region/r.0.0.mca", one_chunk_region("clay"));
    write_file(home / "PrismLauncher/instances/Pack/minecraft/saves/Modded/region/r.0.0.mca",
               one_chunk_region("sand"));
    CHECK(SavedWorld("My World").block_at({0, 50, 0}) == "clay");
    CHECK(SavedWorld("Modded").block_at({0, 50, 0}) == "sand");
    CHECK_THROWS_WITH(SavedWorld("My Wrld"), containing("did you mean `My World`?"));
}

TEST_CASE("a world that cannot be drawn says why", "[save]") {
    const TemporaryFolder folder;
    write_file(folder / "bedrock/level.dat", std::string("\12\0\0\0", 4));
    write_file(folder / "bedrock/db/CURRENT", "");
    write_file(folder / "old/level.dat",
               level_file({{"DataVersion", int_tag(2586)},
                           {"Version", compound_tag({{"Name", text_tag("1.16.5")}})}}));
    write_regions(folder / "old_region",
                  tiled({0, 0}, {0, 0}, nbt_file({{"Level", compound_tag({})}})));
    write_regions(folder / "damaged", tiled({0, 0}, {0, 0}, "\12"));
    write_file(folder / "new/level.dat", level_file({}));
    write_file(folder / "other/notes.txt", "");
    const std::pair<const char*, const char*> cases[] = {
        {"bedrock", "Bedrock Edition"},     {"old", "from before 1.18 (1.16.5)"},
        {"old_region", "from before 1.18"}, {"damaged", "its NBT is cut short"},
        {"new", "has no region files"},     {"other", "is not a saved world"},
        {"", "holds several worlds"}};
    for (const auto& [name, why] : cases)
        CHECK_THROWS_WITH(SavedWorld(folder / name), containing(why));
}

TEST_CASE("a scene's world is found from the scene's file, and has no other terrain", "[save]") {
    const TemporaryFolder folder;
    write_file(folder / "worlds/home/region/r.0.0.mca", one_chunk_region("clay"));
    write_file(folder / "scenes/home.toml",
               "extends = 'flat'\nworld = '../worlds/home'\ntime = 'dusk'");
    Scene scene = load_scene(folder / "scenes/home.toml");
    CHECK(scene.save->save->name == "home");
    CHECK(scene.terrain.kind == TerrainKind::None);
    CHECK(scene.time == 13200);
    CHECK_THROWS_WITH(change_scene(scene, "biome = 'desert'", "--with"),
                      containing("cannot go with a `world`"));
}

}  // namespace
}  // namespace shaderpack::testing
