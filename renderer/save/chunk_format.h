#pragma once

#include <optional>

#include <tsl/robin_map.h>

#include "compiler/source/hash.h"
#include "renderer/save/nbt.h"
#include "renderer/world/world.h"

namespace shaderpack {

/// The `DataVersion` of the first snapshot with the chunks of 1.18, and of the last release known.
inline constexpr int oldest_data_version = 2844;
inline constexpr int newest_data_version = 5023;

/// What the chunks of a dimension share.
struct DimensionShape {
    enum class Sky : std::uint8_t { No, Yes, IfStored };

    int lowest_section = -4;
    int highest_section = 19;
    Sky sky = Sky::Yes;
};

/// As in the game, it has a further section of air at each end, for light.
Chunk empty_chunk(int lowest_section, int highest_section);

/// A chunk that has been read, but for any palette with an entry that the world had not yet met.
struct DecodedChunk {
    /// The section's cells are still indices into it.
    struct Palette {
        std::size_t section;
        bool is_biomes;
        std::string entries;  ///< NBT: a compound with their list.
    };

    enum class Kind : std::uint8_t { Full, Unfinished, TooOld };

    Kind kind = Kind::Full;
    bool is_newer = false;  ///< Than any version that we know.
    Chunk chunk;
    std::vector<Palette> unresolved;
    /// From the top down, the heights of the sections that were given some sky light of a stored
    /// one above.
    std::vector<int> inheriting;
};

/// IDs by the hash of an entry's bytes, so that one met before is not parsed.
using KnownEntries = tsl::robin_map<Hash, std::uint16_t>;

/// Turns the NBT of chunks into those of one world. The work of `decode` is spread over threads,
/// and the little that is left to `resolve` goes in a fixed order, which makes IDs the same every
/// time.
class ChunkDecoder {
public:
    ChunkDecoder(World& world, const DimensionShape& shape) : world_(world), shape_(shape) {}

    /// Safe on many threads while none resolves. Throws `Failure` if the chunk is damaged.
    DecodedChunk decode(std::string_view nbt) const;
    /// Adds its new blocks and biomes to the world. Throws `Failure` if one is malformed.
    Chunk resolve(DecodedChunk decoded);

private:
    World& world_;
    DimensionShape shape_;
    KnownEntries blocks_, biomes_;
};

}  // namespace shaderpack
