#include "renderer/save/chunk_loader.h"

#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

std::string name_chunks(const ChunkTally::Places& places) {
    std::vector<std::string> names;
    for (const auto& [x, z] : places)
        names.push_back(fmt::format("{},{} in {}", x, z, region_name({x, z})));
    return list_in_words(names, 4);
}

}  // namespace

std::vector<std::string> ChunkTally::faults() const {
    std::vector<std::string> sentences;
    const auto add = [&](const Places& places, std::string_view why) {
        if (places.empty()) return;
        sentences.push_back(
            fmt::format("{} left out, {}because {}: {}", count_of(places.size(), "chunk"),
                        places.size() > 1 ? "each " : "", why, name_chunks(places)));
    };
    for (const auto& [fault, places] : damaged) add(places, fault);
    add(too_old, "it is from before 1.18 , and has not been visited since");
    return sentences;
}

ChunkLoader::ChunkLoader(const Regions& regions, const DimensionShape& shape, World& world)
    : regions_(regions), decoder_(world, shape), unpackers_(std::min(thread_count(0), 8U)) {}

void ChunkLoader::read(std::span<const ivec2> places,
                       const std::function<void(const ivec2&, Chunk)>& take) {
    for (std::size_t large = 0; !places.empty();) {
        // The first few chunks teach the decoder most of the blocks that the rest will have.
        const std::size_t count =
            std::min(places.size(), std::clamp<std::size_t>(tally_.drawn.size() * 2, 8, 64));
        std::vector<Outcome> outcomes(count);
        const std::size_t limit =
            large < limits::large_chunk_bytes ? limits::nbt_bytes : limits::usual_nbt_bytes;
        parallel_for(count, unpackers_.size(), [&](std::size_t item, unsigned thread) {
            outcomes[item] = decode(places[item], unpackers_[thread], limit);
        });
        for (const Outcome& outcome : outcomes)
            large += outcome.bytes > limits::usual_nbt_bytes ? outcome.bytes : 0;
        for (std::size_t item = 0; item < count; ++item)
            take(places[item], settle(places[item], std::move(outcomes[item])));
        places = places.subspan(count);
    }
}

ChunkLoader::Outcome ChunkLoader::decode(const ivec2& place, Unpacker& unpacker,
                                         std::size_t limit) const {
    Outcome outcome;
    std::optional<PackedChunk> packed;
    try {
        packed = regions_.read(place);
        if (packed)
            outcome.decoded =
                decoder_.decode(unpacker.unpack(packed->compression, packed->bytes, limit));
    } catch (const Failure& failure) {
        outcome.fault = failure.what();
    }
    if (packed) outcome.bytes = unpacker.bytes_unpacked();
    return outcome;
}

Chunk ChunkLoader::settle(const ivec2& place, Outcome outcome) {
    const auto count_in = [&](ChunkTally::Places& places) { places.emplace(place.x, place.y); };
    if (!outcome.fault.empty()) count_in(tally_.damaged[outcome.fault]);
    if (!outcome.decoded) return {};
    if (const auto kind = outcome.decoded->kind; kind != DecodedChunk::Kind::Full) {
        count_in(kind == DecodedChunk::Kind::TooOld ? tally_.too_old : tally_.unfinished);
        return {};
    }
    const bool is_newer = outcome.decoded->is_newer;
    Chunk chunk;
    try {
        chunk = decoder_.resolve(std::move(*outcome.decoded));
    } catch (const Failure& failure) {
        return settle(place, {.fault = failure.what()});
    }
    count_in(tally_.drawn);
    if (!chunk.is_lit) count_in(tally_.unlit);
    if (is_newer) count_in(tally_.newer);
    return chunk;
}

}  // namespace shaderpack
