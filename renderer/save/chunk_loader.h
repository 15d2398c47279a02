#pragma once

#include <set>

#include "renderer/save/chunk_format.h"
#include "renderer/save/regions.h"

namespace shaderpack {

/// What became of the chunks that were asked for. One that is asked for again counts once.
struct ChunkTally {
    using Places = std::set<std::pair<int, int>>;

    Places drawn;
    Places unlit;       ///< Of those, with no light stored.
    Places newer;       ///< Of those, from a later version than we know.
    Places unfinished;  ///< The game has not done generating them, and would not draw them.
    Places too_old;
    std::map<std::string, Places> damaged;  ///< By what is wrong.

    /// A sentence for each reason that chunks were left out, which names the first few.
    std::vector<std::string> faults() const;
};

/// Reads the chunks of one dimension for one world.
class ChunkLoader {
public:
    /// Both must last.
    ChunkLoader(const Regions& regions, const DimensionShape& shape, World& world);

    /// Calls `take(place, chunk)` for each place in turn. The chunk is empty where the save has
    /// none that can be drawn. Reads on every core, but calls on this thread.
    void read(std::span<const ivec2> places, const std::function<void(const ivec2&, Chunk)>& take);

    const ChunkTally& tally() const { return tally_; }

private:
    struct Outcome {
        std::optional<DecodedChunk> decoded;
        std::string fault;
        std::size_t bytes = 0;
    };

    Outcome decode(const ivec2& place, Unpacker& unpacker, std::size_t limit) const;
    Chunk settle(const ivec2& place, Outcome outcome);

    const Regions& regions_;
    ChunkDecoder decoder_;
    std::vector<Unpacker> unpackers_;  ///< By thread.
    ChunkTally tally_;
};

}  // namespace shaderpack
