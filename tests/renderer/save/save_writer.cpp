#include "tests/renderer/save/save_writer.h"

#include <bit>

#include <libdeflate.h>
#include <lz4.h>

#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "renderer/save/unpacker.h"

namespace shaderpack::testing {
namespace {

std::string most_first(std::uint64_t value, int size) {
    std::string bytes;
    while (size-- > 0) bytes += static_cast<char>(value >> (8 * size));
    return bytes;
}

std::string lz4_block(char method, std::string_view stored, std::string_view plain) {
    std::string block = "LZ4Block" + std::string(1, method);
    for (const std::size_t number :
         {stored.size(), plain.size(), std::size_t{plain.empty() ? 0 : lz4_checksum(plain)}}) {
        const std::string bytes = most_first(number, 4);
        block.append(bytes.rbegin(), bytes.rend());
    }
    return block.append(stored);
}

/// In small blocks, of which every other one is stored as it is.
std::string lz4_stream(std::string_view bytes) {
    constexpr std::size_t size = 1024;
    std::string stream;
    for (std::size_t at = 0; at < bytes.size(); at += size) {
        const std::string_view plain = bytes.substr(at, size);
        std::string packed(2 * size, '\0');
        packed.resize(LZ4_compress_default(plain.data(), packed.data(),
                                           static_cast<int>(plain.size()), 2 * size));
        stream +=
            at / size % 2 == 0 ? lz4_block(0x20, packed, plain) : lz4_block(0x10, plain, plain);
    }
    return stream + lz4_block(0x10, "", "");
}

ivec3 cell_at_index(int index) {
    return {index & 15, index >> 8, index >> 4 & 15};
}

Fields section_with(int height, const Tag& blocks) {
    return {{"Y", byte_tag(height)},
            {"block_states", blocks},
            {"biomes", paletted({text_tag("minecraft:plains")}, {}, 1)}};
}

}  // namespace

Tag byte_tag(int value) {
    return {1, most_first(value, 1)};
}

Tag int_tag(int value) {
    return {3, most_first(value, 4)};
}

Tag long_tag(std::int64_t value) {
    return {4, most_first(value, 8)};
}

Tag float_tag(float value) {
    return {5, most_first(std::bit_cast<std::uint32_t>(value), 4)};
}

Tag double_tag(double value) {
    return {6, most_first(std::bit_cast<std::uint64_t>(value), 8)};
}

Tag bytes_tag(std::string_view bytes) {
    return {7, most_first(bytes.size(), 4).append(bytes)};
}

Tag text_tag(std::string_view text) {
    return {8, most_first(text.size(), 2).append(text)};
}

Tag list_tag(const std::vector<Tag>& items) {
    Tag list{9, (items.empty() ? '\0' : items.front().type) + most_first(items.size(), 4)};
    for (const Tag& item : items) list.bytes += item.bytes;
    return list;
}

Tag compound_tag(const Fields& fields) {
    Tag compound{10};
    for (const auto& [name, value] : fields)
        compound.bytes += value.type + text_tag(name).bytes + value.bytes;
    compound.bytes += '\0';
    return compound;
}

Tag ints_tag(const std::vector<int>& values) {
    Tag ints{11, most_first(values.size(), 4)};
    for (const int value : values) ints.bytes += most_first(value, 4);
    return ints;
}

std::string nbt_file(const Fields& fields) {
    return std::string("\12\0\0", 3) + compound_tag(fields).bytes;
}

std::string compress(Compression compression, std::string_view bytes) {
    if (compression == Compression::None) return std::string(bytes);
    if (compression == Compression::Lz4) return lz4_stream(bytes);
    static libdeflate_compressor* const compressor = libdeflate_alloc_compressor(1);
    std::string packed(libdeflate_gzip_compress_bound(compressor, bytes.size()), '\0');
    packed.resize(
        (compression == Compression::Gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress)(
            compressor, bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

std::string dat_file(const Fields& fields) {
    return compress(Compression::Gzip, nbt_file(fields));
}

Tag block_entry(std::string_view text) {
    const std::vector<std::string_view> parts = split(text.substr(0, text.find(']')), '[');
    Fields entry = {
        {"Name", text_tag((has_text(text, ":") ? "" : "minecraft:") + std::string(parts[0]))}};
    if (parts.size() == 1) return compound_tag(entry);
    Fields properties;
    for (const std::string_view property : split(parts[1], ','))
        properties.emplace(split(property, '=')[0], text_tag(split(property, '=')[1]));
    entry["Properties"] = compound_tag(properties);
    return compound_tag(entry);
}

Tag paletted(const std::vector<Tag>& palette, const std::vector<int>& indices, int least_bits) {
    if (palette.size() == 1) return compound_tag({{"palette", list_tag(palette)}});
    int bits = least_bits;
    while (std::size_t{1} << bits < palette.size()) ++bits;
    const std::size_t per_long = 64 / bits;
    std::vector<std::uint64_t> longs((indices.size() + per_long - 1) / per_long);
    for (std::size_t at = 0; at < indices.size(); ++at)
        longs[at / per_long] |= static_cast<std::uint64_t>(indices[at]) << (at % per_long * bits);
    Tag data{12, most_first(longs.size(), 4)};
    for (const std::uint64_t word : longs) data.bytes += most_first(word, 8);
    return compound_tag({{"palette", list_tag(palette)}, {"data", data}});
}

Fields section_of(int height, const std::function<std::string(const ivec3&)>& block_at) {
    std::map<std::string, int> known;
    std::vector<Tag> palette;
    std::vector<int> indices;
    for (int index = 0; index < section_cells; ++index) {
        const auto [entry, is_new] =
            known.try_emplace(block_at(cell_at_index(index)), known.size());
        if (is_new) palette.push_back(block_entry(entry->first));
        indices.push_back(entry->second);
    }
    return section_with(height, paletted(palette, indices, 4));
}

Fields section_of(int height, const std::string& block) {
    return section_with(height, paletted({block_entry(block)}, {}, 4));
}

Tag light_tag(const std::function<int(const ivec3&)>& level_at) {
    std::string levels;
    for (int index = 0; index < section_cells; index += 2)
        levels += static_cast<char>(level_at(cell_at_index(index)) +
                                    16 * level_at(cell_at_index(index + 1)));
    return bytes_tag(levels);
}

std::string chunk_nbt(const std::vector<Fields>& sections, Fields changes) {
    std::vector<Tag> list(sections.size());
    std::ranges::transform(sections, list.begin(), compound_tag);
    changes.insert({{"DataVersion", int_tag(3955)},
                    {"Status", text_tag("minecraft:full")},
                    {"sections", list_tag(list)}});
    return nbt_file(changes);
}

std::string region_file(const std::vector<std::pair<ivec2, PackedChunk>>& chunks) {
    std::string file(8192, '\0');
    for (const auto& [place, chunk] : chunks) {
        file.resize((file.size() + 4095) / 4096 * 4096);
        file.replace(
            4 * ((place.x & 31) + 32 * (place.y & 31)), 4,
            most_first(file.size() / 4096, 3) + most_first((chunk.bytes.size() + 4100) / 4096, 1));
        file += most_first(chunk.bytes.size() + 1, 4) + static_cast<char>(chunk.compression) +
                chunk.bytes;
    }
    return file;
}

void write_regions(const std::filesystem::path& folder,
                   const std::vector<std::pair<ivec2, PackedChunk>>& chunks) {
    std::map<std::string, std::vector<std::pair<ivec2, PackedChunk>>> regions;
    for (const auto& chunk : chunks) regions[region_name(chunk.first)].push_back(chunk);
    for (const auto& [name, own] : regions) write_file(folder / name, region_file(own));
}

void write_regions(const std::filesystem::path& folder,
                   const std::vector<std::pair<ivec2, std::string>>& chunks) {
    std::vector<std::pair<ivec2, PackedChunk>> packed;
    packed.reserve(chunks.size());
    for (const auto& [place, nbt] : chunks)
        packed.push_back({place, {Compression::Zlib, compress(Compression::Zlib, nbt)}});
    write_regions(folder, packed);
}

}  // namespace shaderpack::testing
