#pragma once

#include <functional>
#include <map>

#include "renderer/save/regions.h"
#include "renderer/world/chunk.h"

/// Writes saves as the game does, for tests to read.
namespace shaderpack::testing {

/// A value of NBT.
struct Tag {
    char type;
    std::string bytes;
};
using Fields = std::map<std::string, Tag>;

Tag byte_tag(int value);
Tag int_tag(int value);
Tag long_tag(std::int64_t value);
Tag float_tag(float value);
Tag double_tag(double value);
Tag text_tag(std::string_view text);
Tag bytes_tag(std::string_view bytes);
Tag ints_tag(const std::vector<int>& values);
Tag list_tag(const std::vector<Tag>& items);
Tag compound_tag(const Fields& fields);

/// A whole file's NBT, not yet compressed.
std::string nbt_file(const Fields& fields);
std::string compress(Compression compression, std::string_view bytes);
/// As level.dat is.
std::string dat_file(const Fields& fields);

/// `{Name, Properties}` for "stone", "mod:cog" or "oak_log[axis=x]".
Tag block_entry(std::string_view text);
/// `block_states` or `biomes`. `indices` has one for each cell.
Tag paletted(const std::vector<Tag>& palette, const std::vector<int>& indices, int least_bits);

/// A section of plains. `block_at` takes a cell within it, and gives text for `block_entry`.
Fields section_of(int height, const std::function<std::string(const ivec3&)>& block_at);
Fields section_of(int height, const std::string& block);
/// An array of light whose level depends on the cell.
Tag light_tag(const std::function<int(const ivec3&)>& level_at);

/// A full chunk of 1.21.1 with no light. `changes` add fields, or replace them.
std::string chunk_nbt(const std::vector<Fields>& sections, Fields changes = {});

/// Its last sector is not padded.
std::string region_file(const std::vector<std::pair<ivec2, PackedChunk>>& chunks);
/// Writes the chunks, by zlib, as the region files of a folder.
void write_regions(const std::filesystem::path& folder,
                   const std::vector<std::pair<ivec2, std::string>>& chunks);
void write_regions(const std::filesystem::path& folder,
                   const std::vector<std::pair<ivec2, PackedChunk>>& chunks);

}  // namespace shaderpack::testing
