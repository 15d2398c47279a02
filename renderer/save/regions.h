#pragma once

#include "renderer/save/save_files.h"
#include "renderer/save/unpacker.h"
#include "renderer/scene/math.h"

namespace shaderpack {

/// The place of the region that a name such as "r.-1.0.mca" stands for.
std::optional<ivec2> parse_region_name(std::string_view name);
/// That of the file which holds a chunk.
std::string region_name(const ivec2& chunk);

/// A chunk as a region holds it.
struct PackedChunk {
    Compression compression;
    std::string bytes;
};

/// The region files of one dimension. Safe to use from several threads.
class Regions {
public:
    Regions(std::shared_ptr<const SaveFiles> files, std::string folder);

    /// Of the files that there were at the start, in steps of 32 chunks.
    std::vector<ivec2> places() const;
    /// The chunks that a region's header lists.
    std::vector<ivec2> chunks_in(const ivec2& region) const;
    /// Nothing if the chunk was never saved. Throws `Failure` if it is damaged.
    std::optional<PackedChunk> read(const ivec2& chunk) const;

private:
    std::shared_ptr<const SaveFiles> files_;
    std::string folder_;
    std::vector<std::string> names_;  ///< In order.
};

}  // namespace shaderpack
