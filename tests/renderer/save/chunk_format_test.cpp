#include "renderer/save/chunk_format.h"

#include "tests/renderer/save/save_writer.h"
#include "tests/support/containing.h"

namespace shaderpack::testing {
namespace {

/// With the chunk at the origin. It is read twice, as its blocks are new only the first time.
World world_of_chunk(const std::string& nbt, const DimensionShape& shape = {}) {
    World world(*find_biome("plains"), true);
    world.move_to({0, 0}, {0, 0});
    ChunkDecoder decoder(world, shape);
    const Chunk first = decoder.resolve(decoder.decode(nbt));
    DecodedChunk again = decoder.decode(nbt);
    CHECK(again.unresolved.empty());
    int differing = 0;
    for (std::size_t at = 0; at < first.sections.size(); ++at) {
        const Section &one = first.sections[at], &other = again.chunk.sections[at];
        differing += one.biomes != other.biomes;
        for (int index = 0; index < (one.is_air() && other.is_air() ? 0 : section_cells); ++index)
            differing += one.blocks[index] != other.blocks[index];
    }
    CHECK(differing == 0);
    world.put({0, 0}, decoder.resolve(std::move(again)));
    return world;
}

TEST_CASE("a palette of any size gives each cell its block", "[save]") {
    const int size = GENERATE(1, 2, 16, 17, 33, 300);
    const auto name_at = [&](const ivec3& cell) {
        return "mod:block" + std::to_string((cell.x + 7 * cell.z + 59 * cell.y) % size);
    };
    const World world = world_of_chunk(chunk_nbt({section_of(-2, name_at)}));
    int wrong = 0;
    for_each_cell(ivec3(0), ivec3(15), [&](const ivec3& cell) {
        wrong += world.state_at(cell - ivec3(0, 32, 0)).type.name != name_at(cell);
    });
    CHECK(wrong == 0);
    CHECK(world.id_at({0, -16, 0}) == 0);
}

TEST_CASE("26.3 spells a block in three ways, and a bare name has its default state", "[save]") {
    const auto section = [](int height, const Tag& entry) {
        return Fields{{"Y", byte_tag(height)}, {"block_states", paletted({entry}, {}, 4)}};
    };
    const World world = world_of_chunk(chunk_nbt(
        {section(0, text_tag("minecraft:oak_log")),
         section(1, compound_tag({{"", text_tag("minecraft:oak_slab")}})),
         section(2, compound_tag({{"id", text_tag("minecraft:oak_log")},
                                  {"properties", compound_tag({{"axis", text_tag("x")}})}}))},
        {{"DataVersion", int_tag(5023)}}));
    CHECK(world.state_at({0, 0, 0}).property("axis") == "y");
    CHECK(world.state_at({0, 16, 0}).property("type") == "bottom");
    CHECK(world.state_at({0, 32, 0}).property("axis") == "x");
}

TEST_CASE("biomes are read by cells of four blocks, and a mod's keeps its name", "[save]") {
    std::vector<int> indices(64);
    indices[1] = 1;
    indices[2 * 16 + 3 * 4] = 2;
    Fields section = section_of(4, "air");
    // 26.4's snapshots rename the field.
    section[GENERATE("biomes", "noise_biomes")] =
        paletted({text_tag("minecraft:desert"), text_tag("minecraft:swamp"), text_tag("mod:marsh")},
                 indices, 1);
    const World world = world_of_chunk(chunk_nbt({section}));
    CHECK(world.biome_at({3, 64, 3}).name == "desert");
    CHECK(world.biome_at({4, 67, 3}).name == "swamp");
    CHECK(world.biome_at({0, 72, 12}).name == "mod:marsh");
    CHECK(world.biome_at({0, 900, 0}).name == "desert");
}

TEST_CASE("a chunk may be taller than the game's own", "[save]") {
    const World world =
        world_of_chunk(chunk_nbt({section_of(-20, "stone"), section_of(60, "dirt")}));
    CHECK(world.state_at({0, -320, 0}).type.name == "stone");
    CHECK(world.state_at({0, 975, 0}).type.name == "dirt");
    CHECK(world.id_at({0, 976, 0}) == 0);
}

TEST_CASE("sky light that is not stored comes from above", "[save]") {
    Fields lamplit = section_of(1, "air");
    lamplit["BlockLight"] = light_tag([](const ivec3& cell) { return cell.z; });
    const Fields shaded = {
        {"Y", byte_tag(3)},
        {"SkyLight", light_tag([](const ivec3& cell) { return cell.y == 0 ? cell.x : 14; })}};
    const Fields dark_in_paper = {{"Y", byte_tag(0)}, {"starlight.skylight_state", int_tag(1)}};
    const Fields flags =
        GENERATE(Fields{{"isLightOn", byte_tag(1)}},
                 Fields{{"isLightOn", byte_tag(0)}, {"starlight.light_version", int_tag(9)}});
    const std::string nbt = chunk_nbt({dark_in_paper, lamplit, shaded}, flags);
    const World world = world_of_chunk(nbt);
    CHECK(world.chunk({0, 0})->is_lit);
    CHECK(world.light_at({5, 64, 9}) == Light{0, 15});
    CHECK(world.light_at({5, 50, 9}) == Light{0, 14});
    CHECK(world.light_at({5, 40, 9}) == Light{0, 5});
    CHECK(world.light_at({6, 20, 9}) == Light{9, 6});
    CHECK(world.light_at({6, -20, 9}) == Light{0, 0});
    CHECK(world_of_chunk(nbt, {0, 15, DimensionShape::Sky::No}).light_at({5, 64, 9}) ==
          Light{0, 0});
}

TEST_CASE("below ground that ends at the top of a section, sky light that is not stored is none",
          "[save]") {
    const Fields open = {{"Y", byte_tag(4)},
                         {"SkyLight", light_tag([](const ivec3&) { return 15; })}};
    const World world = world_of_chunk(chunk_nbt(
        {section_of(2, "air"), section_of(3, "stone"), open}, {{"isLightOn", byte_tag(1)}}));
    CHECK(world.light_at({5, 64, 9}) == Light{0, 15});
    CHECK(world.light_at({5, 40, 9}) == Light{0, 0});
}

TEST_CASE("light is not trusted unless the chunk vouches for it and it is whole", "[save]") {
    Fields section = section_of(0, "air");
    section["SkyLight"] = light_tag([](const ivec3&) { return 3; });
    CHECK_FALSE(world_of_chunk(chunk_nbt({section})).chunk({0, 0})->is_lit);
    section["SkyLight"] = bytes_tag("short");
    CHECK_FALSE(
        world_of_chunk(chunk_nbt({section}, {{"isLightOn", byte_tag(1)}})).chunk({0, 0})->is_lit);
}

TEST_CASE("a malformed chunk says what is wrong with it", "[save]") {
    const auto with_blocks = [](const Tag& blocks) {
        return chunk_nbt({{{"Y", byte_tag(0)}, {"block_states", blocks}}});
    };
    const std::vector<Tag> two = {block_entry("air"), block_entry("stone")};
    const std::pair<std::string, std::string> cases[] = {
        {with_blocks(paletted(two, std::vector(4096, 2), 4)), "points beyond its palette"},
        {with_blocks(paletted(two, std::vector(4096, 1), 5)), "does not fit its palette"},
        {with_blocks(compound_tag({})), "palette is missing"},
        {with_blocks(paletted({text_tag("\x1b[2J")}, {}, 4)), "no proper name"},
        {chunk_nbt({section_of(1, "air"), section_of(1, "air")}), "same height"},
        {chunk_nbt({{{"Y", int_tag(1 << 30)}}}), "no height"},
        {nbt_file({{"DataVersion", int_tag(9000)}}), "no known format"}};
    for (const auto& [nbt, fault] : cases)
        CHECK_THROWS_WITH(world_of_chunk(nbt), containing(fault));
}

}  // namespace
}  // namespace shaderpack::testing
