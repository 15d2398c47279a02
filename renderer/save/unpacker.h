#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "renderer/save/save_limits.h"

struct libdeflate_decompressor;

namespace shaderpack {

/// Under their numbers in a region file.
enum class Compression : std::uint8_t { Gzip = 1, Zlib, None, Lz4 };

/// Of one of lz4-java's blocks, unpacked.
std::uint32_t lz4_checksum(std::string_view bytes);

/// Undoes the game's compressions. A thread keeps one, to use its memory again.
class Unpacker {
public:
    Unpacker();

    /// The result lasts until the next call. Throws `Failure` if the data is damaged or unpacks
    /// past `limit`.
    std::string_view unpack(Compression compression, std::string_view packed,
                            std::size_t limit = limits::nbt_bytes);
    /// How much the last call unpacked, even if it failed.
    std::size_t bytes_unpacked() const { return room_; }

private:
    /// Each returns the size, or `no_room`.
    std::size_t inflate(bool is_gzip, std::string_view packed) const;
    std::size_t unpack_lz4(std::string_view packed) const;
    std::size_t copy(std::string_view bytes) const;

    std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater_;
    std::size_t capacity_ = 0;
    std::size_t room_ = 0;  ///< How much of the buffer this attempt may use.
    std::unique_ptr<char[]> buffer_;
};

}  // namespace shaderpack
