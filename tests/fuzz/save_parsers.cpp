#include "tests/fuzz/save_parsers.h"

#include "renderer/save/chunk_loader.h"
#include "renderer/save/level_data.h"
#include "renderer/world/lighting.h"
#include "tests/renderer/save/save_writer.h"

namespace shaderpack::testing {
namespace {

/// Few sections, which makes each input quick.
constexpr DimensionShape low_shape{0, 0, DimensionShape::Sky::IfStored};

std::shared_ptr<const SaveFiles> files_with(const std::string& path, std::string_view bytes) {
    return std::make_shared<const SaveFiles>(
        ZipFiles{{path, {bytes.size(), [=] { return std::string(bytes); }}}});
}

bool decodes_chunk(std::string_view input) {
    World world(biomes().front(), true);
    world.move_to({0, 0}, {0, 0});
    ChunkDecoder decoder(world, low_shape);
    world.put({0, 0}, decoder.resolve(decoder.decode(input)));
    light_world(world);
    return !world.biome_at({0, world.open_sky_level(0, 0), 0}).name.empty() &&
           world.chunk({0, 0}) != nullptr;
}

/// The input is a region less most of its padding, which would take nearly all the mutations: 16
/// bytes of the header, and 256 of each sector.
bool reads_region(std::string_view input) {
    std::string file(input.substr(0, 16));
    for (std::size_t at = 16, sector = 2; at < input.size(); at += 256, ++sector) {
        file.resize(sector * 4096);
        file += input.substr(at, 256);
    }
    const Regions regions(files_with("r.0.0.mca", file), "");
    World world(biomes().front(), true);
    ChunkLoader loader(regions, low_shape, world);
    loader.read(regions.chunks_in({0, 0}), [](const ivec2&, const Chunk&) {});
    return loader.tally().faults().empty() && loader.tally().drawn.size() == 4;
}

bool reads_level(std::string_view input) {
    return read_level_data(*files_with("level.dat", input), "").player.has_value();
}

std::string sample_chunk() {
    Fields section = section_of(0, [](const ivec3& cell) {
        return cell.x == 0 ? "oak_slab[type=top]" : cell.y == 0 ? "mod:ore" : "air";
    });
    std::vector<int> indices(64);
    indices[9] = 1;
    section["biomes"] = paletted({text_tag("minecraft:swamp"), text_tag("mod:bog")}, indices, 1);
    const Fields light = {{"Y", byte_tag(1)},
                          {"SkyLight", light_tag([](const ivec3& cell) { return cell.x; })}};
    return chunk_nbt({section, light}, {{"isLightOn", byte_tag(1)}});
}

std::string sample_region() {
    const std::string nbt =
        chunk_nbt({{{"Y", byte_tag(0)}, {"block_states", paletted({text_tag("stone")}, {}, 4)}}});
    std::vector<std::pair<ivec2, PackedChunk>> chunks;
    for (const Compression compression :
         {Compression::Gzip, Compression::Zlib, Compression::None, Compression::Lz4})
        chunks.push_back({{chunks.size(), 0}, {compression, compress(compression, nbt)}});
    const std::string file = region_file(chunks);
    std::string sample = file.substr(0, 16);
    for (std::size_t at = 8192; at < file.size(); at += 4096) sample += file.substr(at, 256);
    return sample;
}

std::string sample_level() {
    const Tag player =
        compound_tag({{"Pos", list_tag({double_tag(1), double_tag(2), double_tag(3)})},
                      {"Rotation", list_tag({float_tag(4), float_tag(5)})}});
    return nbt_file(
        {{"Data", compound_tag({{"Player", player},
                                {"DayTime", long_tag(6)},
                                {"singleplayer_uuid", ints_tag({1, 2, 3, 4})},
                                {"spawn", compound_tag({{"pos", ints_tag({7, 8, 9})}})}})}});
}

}  // namespace

std::vector<FuzzedParser> save_parsers() {
    static const std::string samples[] = {sample_chunk(), sample_region(), sample_level()};
    return {{"chunks", samples[0], decodes_chunk},
            {"regions", samples[1], reads_region},
            {"levels", samples[2], reads_level}};
}

}  // namespace shaderpack::testing
