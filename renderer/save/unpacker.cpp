#include "renderer/save/unpacker.h"

#include <algorithm>

#include <libdeflate.h>
#include <lz4.h>
#define XXH_INLINE_ALL  // NOLINT(readability-identifier-naming)
#include <xxhash.h>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::size_t no_room = SIZE_MAX;
constexpr std::uint32_t checksum_bits = 0x0FFFFFFF;

std::uint32_t take_little_endian(std::string_view& bytes) {
    std::uint32_t value = 0;
    for (int at = 3; at >= 0; --at) value = value << 8U | static_cast<std::uint8_t>(bytes[at]);
    bytes.remove_prefix(4);
    return value;
}

}  // namespace

std::uint32_t lz4_checksum(std::string_view bytes) {
    constexpr std::uint32_t seed = 0x9747B28C;
    return XXH32(bytes.data(), bytes.size(), seed) & checksum_bits;
}

Unpacker::Unpacker() : inflater_(libdeflate_alloc_decompressor(), libdeflate_free_decompressor) {
    if (!inflater_) throw std::bad_alloc();
}

std::string_view Unpacker::unpack(Compression compression, std::string_view packed,
                                  std::size_t limit) {
    room_ = 0;
    if (compression < Compression::Gzip || compression > Compression::Lz4)
        throw Failure("its compression, number {}, is unknown", static_cast<int>(compression));
    while (room_ < limit) {
        room_ = room_ == 0 ? limits::usual_nbt_bytes : limit;
        if (capacity_ < room_) buffer_ = std::make_unique_for_overwrite<char[]>(capacity_ = room_);
        const std::size_t size = compression == Compression::None ? copy(packed)
                                 : compression == Compression::Lz4
                                     ? unpack_lz4(packed)
                                     : inflate(compression == Compression::Gzip, packed);
        if (size != no_room) return {buffer_.get(), room_ = size};
    }
    throw Failure("it unpacks past the limit of {} MiB", limit / limits::mebibyte);
}

std::size_t Unpacker::copy(std::string_view bytes) const {
    return bytes.size() > room_ ? no_room : bytes.copy(buffer_.get(), room_);
}

std::size_t Unpacker::inflate(bool is_gzip, std::string_view packed) const {
    std::size_t size = 0;
    const libdeflate_result result =
        (is_gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            inflater_.get(), packed.data(), packed.size(), buffer_.get(), room_, &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return no_room;
    if (result != LIBDEFLATE_SUCCESS)
        throw Failure("its {} data is damaged", is_gzip ? "gzip" : "zlib");
    return size;
}

/// The blocks of lz4-java's stream, which is not LZ4's own frame format.
std::size_t Unpacker::unpack_lz4(std::string_view packed) const {
    constexpr std::size_t header_size = 13;

    for (std::size_t done = 0; consume(packed, "LZ4Block") && packed.size() >= header_size;) {
        const unsigned method = static_cast<std::uint8_t>(packed[0]) >> 4U;
        packed.remove_prefix(1);
        const std::uint32_t stored = take_little_endian(packed);
        const std::uint32_t size = take_little_endian(packed);
        const std::uint32_t checksum = take_little_endian(packed) & checksum_bits;
        if (size == 0) return done;
        if (size > room_ - done) return no_room;
        if (stored > packed.size()) break;
        char* block = buffer_.get() + done;
        const bool is_whole =
            method == 1 ? stored == size && packed.copy(block, size) == size
                        : method == 2 &&
                              LZ4_decompress_safe(packed.data(), block, static_cast<int>(stored),
                                                  static_cast<int>(size)) == static_cast<int>(size);
        // A checksum of 0 is taken as none.
        if (!is_whole || (checksum != 0 && checksum != lz4_checksum({block, size}))) break;
        packed.remove_prefix(stored);
        done += size;
    }
    throw Failure("its LZ4 data is damaged");
}

}  // namespace shaderpack
