#pragma once

#include "compiler/source/limits.h"

/// Limits on a saved world. A chunk that passes one is left out, and named.
namespace shaderpack::limits {

/// The game's own.
inline constexpr int nbt_nesting = 512;
/// For one chunk or .dat file, whether packed or unpacked.
inline constexpr std::size_t nbt_bytes = 32 * mebibyte;
/// Nearly every real chunk is smaller, unpacked.
inline constexpr std::size_t usual_nbt_bytes = mebibyte;
/// For all the larger ones in reach. After that the usual size is the limit, which bounds the time
/// that a save can take.
inline constexpr std::size_t large_chunk_bytes = 256 * mebibyte;
/// For a region in a zip, which has to be unpacked whole.
inline constexpr std::size_t zipped_region_bytes = 256 * mebibyte;
/// For the palettes of one chunk.
inline constexpr std::size_t palette_bytes = 4 * mebibyte;
/// For the blocks and light of all the chunks in reach. Passing this one stops the command.
inline constexpr std::size_t world_bytes = 1536 * mebibyte;

}  // namespace shaderpack::limits
