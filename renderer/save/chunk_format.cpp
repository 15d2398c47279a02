#include "renderer/save/chunk_format.h"

#include <bit>
#include <cstring>
#include <numeric>

#include "compiler/preprocess/symbol.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/save/save_limits.h"

namespace shaderpack {
namespace {

constexpr std::size_t light_array_size = section_cells / 2;
/// In a table of IDs, marks the indices that are beyond the palette.
constexpr std::uint32_t no_entry = 1U << 16U;

/// Returns the bits of all the values, for `no_entry` to be looked for. `FixedBits` is `bits` where
/// that is common enough to earn an unrolled loop, and else 0.
template <unsigned FixedBits>
std::uint32_t look_up_indices(const char* data, unsigned bits, const std::uint32_t* ids,
                              std::span<std::uint16_t> cells) {
    if (FixedBits != 0) bits = FixedBits;
    const std::size_t per_long = 64 / bits;
    const std::uint64_t mask = (1U << bits) - 1;
    std::uint32_t seen = 0;
    std::uint16_t* cell = cells.data();
    const auto take_long = [&](std::size_t count) {
        std::uint64_t word = big_endian<8>(data);
        data += 8;
#pragma GCC unroll 16
        for (std::size_t at = 0; at < count; ++at, word >>= bits) {
            const std::uint32_t id = ids[word & mask];
            seen |= id;
            *cell++ = static_cast<std::uint16_t>(id);
        }
    };
    for (std::size_t left = cells.size() / per_long; left > 0; --left) take_long(per_long);
    if (cells.size() % per_long > 0) take_long(cells.size() % per_long);
    return seen;
}

void unpack_cells(std::string_view data, unsigned least_bits, std::vector<std::uint32_t>& ids,
                  std::span<std::uint16_t> cells) {
    const unsigned bits = std::max<unsigned>(std::bit_width(ids.size() - 1), least_bits);
    const std::size_t per_long = 64 / bits;
    if (data.size() != (cells.size() + per_long - 1) / per_long * 8)
        throw Failure("a section's data does not fit its palette");
    ids.resize(std::size_t{1} << bits, no_entry);
    const auto look_up = bits == 4   ? look_up_indices<4>
                         : bits == 5 ? look_up_indices<5>
                                     : look_up_indices<0>;
    if (look_up(data.data(), bits, ids.data(), cells) >= no_entry)
        throw Failure("a section's data points beyond its palette");
}

bool is_uniform(std::string_view levels) {
    return (levels[0] >> 4 & 15) == (levels[0] & 15) &&
           levels.substr(1) == levels.substr(0, levels.size() - 1);
}

/// Each array has two levels to a byte, low half first.
Cells<Light> merge_light(std::string_view block, std::string_view sky) {
    static_assert(sizeof(Light) == 1);  // Its block light is in the low half.
    if (is_uniform(block) && is_uniform(sky))
        return Cells<Light>(
            std::bit_cast<Light>(static_cast<char>((block[0] & 15) | (sky[0] & 0xF0))));
    std::array<std::uint8_t, section_cells> merged;
    for (std::size_t at = 0; at < light_array_size; ++at) {
        const auto blocks = static_cast<std::uint8_t>(block[at]);
        const auto skies = static_cast<std::uint8_t>(sky[at]);
        merged[2 * at] = (blocks & 15U) | skies << 4U;
        merged[2 * at + 1] = blocks >> 4U | (skies & 0xF0U);
    }
    Cells<Light> light;
    std::memcpy(light.overwrite(), merged.data(), merged.size());
    return light;
}

/// The parts of one entry of `sections`.
struct StoredSection {
    int height = 0;
    Nbt blocks, biomes;
    std::string_view block_light, sky_light;
};

std::string_view dark_light_array() {
    static constexpr char zeros[light_array_size] = {};
    return {zeros, light_array_size};
}

std::vector<StoredSection> list_sections(const Nbt& list) {
    if (list.type() != Nbt::Type::List) throw Failure("it has no `sections`");
    std::vector<StoredSection> sections;
    list.for_each_item([&](const Nbt& section) {
        const auto [y, blocks, biomes, noise_biomes, block_light, sky_light, starlight_sky] =
            section.fields("Y", "block_states", "biomes", "noise_biomes", "BlockLight", "SkyLight",
                           "starlight.skylight_state");
        const std::int64_t height = y.integer().value_or(INT64_MAX);
        if (height < -128 || height > 127 || sections.size() == 256)
            throw Failure("a section has no height that the game allows");
        // Paper marks a section without sky light in this way, and stores no array.
        const bool is_dark = starlight_sky.integer() == 1;
        sections.push_back({static_cast<int>(height), blocks, noise_biomes ? noise_biomes : biomes,
                            block_light.array(Nbt::Type::Bytes),
                            is_dark ? dark_light_array() : sky_light.array(Nbt::Type::Bytes)});
    });
    std::ranges::sort(sections, {}, &StoredSection::height);
    if (std::ranges::adjacent_find(sections, {}, &StoredSection::height) != sections.end())
        throw Failure("two sections have the same height");
    return sections;
}

bool has_whole_light(const StoredSection& section) {
    const auto is_whole = [](std::string_view levels) {
        return levels.empty() || levels.size() == light_array_size;
    };
    return is_whole(section.block_light) && is_whole(section.sky_light);
}

/// Sky light that is not stored repeats the lowest level above it, and is full above the highest.
void read_light(DecodedChunk& decoded, std::span<const StoredSection> stored, bool has_sky) {
    Chunk& chunk = decoded.chunk;
    bool is_handed_down = false;
    std::string falling(light_array_size, has_sky ? '\xFF' : '\0');
    for (int height = chunk.highest_level() >> 4; height >= chunk.bottom; --height) {
        const auto found = std::ranges::find(stored, height, &StoredSection::height);
        const StoredSection own = found != stored.end() ? *found : StoredSection();
        const bool stores_sky = has_sky && !own.sky_light.empty();
        chunk.sections[height - chunk.bottom].light =
            merge_light(own.block_light.empty() ? dark_light_array() : own.block_light,
                        stores_sky ? own.sky_light : falling);
        if (!stores_sky && is_handed_down) decoded.inheriting.push_back(height);
        if (!stores_sky) continue;
        is_handed_down = own.sky_light.substr(0, 128) != dark_light_array().substr(0, 128);
        for (std::size_t at = 0; at < light_array_size; at += 128)
            own.sky_light.copy(&falling[at], 128);
    }
}

/// The game also stores nothing for a section that is dark throughout. That is so if no sky light
/// can get in at its top.
void darken_if_roofed(const World& world, Chunk& chunk, int height) {
    const Section& above = chunk.section_at(height * 16 + 16);
    Section& section = chunk.section_at(height * 16);
    for (int column = 0; column < 256; ++column) {
        const BlockTraits& top = world.traits(section.blocks[15 << 8 | column]);
        if (above.light[column].sky > std::max<int>(top.opacity, 1) &&
            !is_sealed(world.traits(above.blocks[column]), Down, top))
            return;
    }
    for (Light& light : std::span(section.light.edit(), section_cells)) light.sky = 0;
}

/// Unpacks the blocks and biomes of one chunk.
class CellReader {
public:
    explicit CellReader(DecodedChunk& decoded) : decoded_(decoded) {}

    void read_blocks(std::size_t section, const Nbt& container, const KnownEntries& known) {
        const std::string_view data = read_palette({section, false}, container, known);
        Cells<BlockId>& blocks = decoded_.chunk.sections[section].blocks;
        if (ids_.size() == 1) {
            blocks = Cells<BlockId>(static_cast<BlockId>(ids_[0]));
        } else {
            unpack_cells(data, 4, ids_, {blocks.overwrite(), section_cells});
        }
    }

    void read_biomes(std::size_t section, const Nbt& container, const KnownEntries& known) {
        const std::string_view data = read_palette({section, true}, container, known);
        auto& biomes = decoded_.chunk.sections[section].biomes;
        if (ids_.size() == 1) {
            biomes.fill(static_cast<BiomeId>(ids_[0]));
        } else {
            unpack_cells(data, 1, ids_, biomes);
        }
    }

private:
    /// Fills `ids_`, with the indices themselves if any entry is new. Returns the packed indices.
    std::string_view read_palette(DecodedChunk::Palette palette, const Nbt& container,
                                  const KnownEntries& known) {
        const auto [entries, data] = container.fields("palette", "data");
        if ((palette_bytes_ += entries.stored().size()) > limits::palette_bytes)
            throw Failure("its palettes are over the limit of {} MiB",
                          limits::palette_bytes / limits::mebibyte);
        ids_.clear();
        entries.for_each_item([&](const Nbt& entry) {
            const auto found = known.find(hash_of(entry.stored(), static_cast<Hash>(entry.type())));
            ids_.push_back(found == known.end() ? no_entry : found->second);
        });
        if (ids_.empty() || ids_.size() > section_cells)
            throw Failure("a section's palette is missing, empty or longer than the section");
        if (contains(ids_, no_entry)) {
            std::iota(ids_.begin(), ids_.end(), 0);
            palette.entries = std::string("\12\0\0\11\0\0", 6).append(entries.stored()) + '\0';
            decoded_.unresolved.push_back(std::move(palette));
        }
        return data.array(Nbt::Type::Longs);
    }

    DecodedChunk& decoded_;
    std::vector<std::uint32_t> ids_;
    std::size_t palette_bytes_ = 0;
};

/// The game allows no other characters in an ID or a property, and we print them.
std::string_view checked_name(std::string_view name) {
    const auto is_allowed = [](char c) {
        return is_word_character(c) || has_text(":./-", {&c, 1});
    };
    if (name.empty() || name.size() > 256 || !std::ranges::all_of(name, is_allowed))
        throw Failure("a palette has an entry with no proper name");
    return name;
}

/// `{Name, Properties}`; from 26.3 `{id, properties}`, a bare name, or `{"": name}`.
BlockState parse_saved_block(const Nbt& entry) {
    const auto [name, id, wrapped, old_properties, new_properties] =
        entry.fields("Name", "id", "", "Properties", "properties");
    const std::string_view block = checked_name((name      ? name
                                                 : id      ? id
                                                 : wrapped ? wrapped
                                                           : entry)
                                                    .text());
    if (block == "minecraft:cave_air" || block == "minecraft:void_air") return saved_block("air");
    BlockProperties properties;
    (old_properties ? old_properties : new_properties)
        .for_each_field([&](std::string_view property, const Nbt& value) {
            if (properties.size() == 64) throw Failure("a block has over 64 properties");
            properties.emplace(checked_name(property), checked_name(value.text()));
        });
    return saved_block(block, std::move(properties));
}

/// Of a mod's biome only the name is known.
Biome parse_saved_biome(const Nbt& entry) {
    const std::string_view name = checked_name(entry.text());
    if (const Biome* known = find_biome(name)) return *known;
    Biome biome = *find_biome("plains");
    biome.name = Symbol::intern(name).text();
    return biome;
}

}  // namespace

Chunk empty_chunk(int lowest_section, int highest_section) {
    return {lowest_section - 1, std::vector<Section>(highest_section - lowest_section + 3)};
}

DecodedChunk ChunkDecoder::decode(std::string_view nbt) const {
    const auto [version, level, old_status, new_status, sections, is_light_on, starlight] =
        Nbt::parse(nbt).fields("DataVersion", "Level", "Status", "status", "sections", "isLightOn",
                               "starlight.light_version");
    if (level || version.integer().value_or(oldest_data_version) < oldest_data_version)
        return {DecodedChunk::Kind::TooOld};
    const std::string_view status = (old_status ? old_status : new_status).text();
    if (status.empty()) throw Failure("it is in no known format");
    if (status != "full" && status != "minecraft:full") return {DecodedChunk::Kind::Unfinished};

    DecodedChunk decoded{.is_newer = version.integer() > newest_data_version};
    const std::vector<StoredSection> stored = list_sections(sections);
    ivec2 heights(shape_.lowest_section, shape_.highest_section);
    for (const StoredSection& section : stored) {
        if (section.blocks)
            heights = {std::min(heights.x, section.height), std::max(heights.y, section.height)};
    }
    Chunk& chunk = decoded.chunk = empty_chunk(heights.x, heights.y);
    CellReader reader(decoded);
    Nbt biomes;
    auto next = stored.begin();
    for (std::size_t index = 0; index < chunk.sections.size(); ++index) {
        const int height = chunk.bottom + static_cast<int>(index);
        for (; next != stored.end() && (next->height <= height || !biomes); ++next) {
            if (next->biomes) biomes = next->biomes;
            if (next->blocks)
                reader.read_blocks(next->height - chunk.bottom, next->blocks, blocks_);
        }
        // A section without biomes has those below it, or the lowest that there are.
        if (biomes) reader.read_biomes(index, biomes, biomes_);
    }

    chunk.is_lit =
        (is_light_on.integer() == 1 || starlight) && std::ranges::all_of(stored, has_whole_light);
    const auto stores_sky = [](const StoredSection& section) { return !section.sky_light.empty(); };
    if (chunk.is_lit)
        read_light(decoded, stored,
                   shape_.sky == DimensionShape::Sky::IfStored
                       ? std::ranges::any_of(stored, stores_sky)
                       : shape_.sky == DimensionShape::Sky::Yes);
    return decoded;
}

Chunk ChunkDecoder::resolve(DecodedChunk decoded) {
    for (const auto& [index, is_biomes, entries] : decoded.unresolved) {
        KnownEntries& known = is_biomes ? biomes_ : blocks_;
        std::vector<std::uint16_t> ids;
        Nbt::parse(entries)[""].for_each_item([&, is_biome = is_biomes](const Nbt& entry) {
            const Hash hash = hash_of(entry.stored(), static_cast<Hash>(entry.type()));
            if (!known.contains(hash))
                known.emplace(hash, is_biome ? world_.id_of(parse_saved_biome(entry))
                                             : world_.id_of(parse_saved_block(entry)));
            ids.push_back(known.at(hash));
        });
        Section& section = decoded.chunk.sections[index];
        if (!is_biomes && ids.size() == 1) {
            section.blocks = Cells<BlockId>(ids[0]);
            continue;
        }
        for (std::uint16_t& cell :
             is_biomes ? std::span<std::uint16_t>(section.biomes)
                       : std::span<std::uint16_t>(section.blocks.edit(), section_cells))
            cell = ids[cell];
    }
    for (const int height : decoded.inheriting) darken_if_roofed(world_, decoded.chunk, height);
    return std::move(decoded.chunk);
}

}  // namespace shaderpack
