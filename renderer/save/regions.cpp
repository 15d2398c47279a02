#include "renderer/save/regions.h"

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/save/nbt.h"

namespace shaderpack {
namespace {

constexpr std::size_t sector_size = 4096;
/// Added to the compression of a chunk that has a file of its own.
constexpr unsigned external_mark = 128;

/// `entry` is the header's. The result keeps its mark if it is external.
PackedChunk read_sectors(SaveFile& file, std::string_view entry) {
    if (entry.size() < 4) throw Failure("its region's header is cut short");
    const std::size_t sector = big_endian<3>(entry.data());
    const std::size_t count = big_endian<1>(entry.data() + 3);
    if (sector < 2 || count == 0) throw Failure("its place in the region's header is wrong");
    std::string bytes = file.read(sector * sector_size, count * sector_size);
    if (bytes.size() < 5) throw Failure("it lies beyond the end of its region");
    const std::size_t length = big_endian<4>(bytes.data());
    if (length == 0 || length > bytes.size() - 4)
        throw Failure("its length does not fit its region");
    const auto compression = static_cast<Compression>(bytes[4]);
    bytes.erase(0, 5).resize(length - 1);
    return {compression, std::move(bytes)};
}

bool is_unsaved(std::string_view entry) {
    return entry.size() == 4 && big_endian<4>(entry.data()) == 0;
}

/// A running game may move the chunk between our reading its entry and its sectors.
std::optional<PackedChunk> read_steadily(SaveFile& file, const ivec2& chunk) {
    const std::size_t offset = 4 * static_cast<std::size_t>((chunk.x & 31) + 32 * (chunk.y & 31));
    std::string entry = file.read(offset, 4);
    // The game leaves empty files for regions that it has only looked at.
    if (is_unsaved(entry) || (entry.empty() && file.read(0, 1).empty())) return std::nullopt;
    for (int tries = 0; tries < 3; ++tries) {
        const auto has_stayed = [&] {
            const std::string before = std::exchange(entry, file.read(offset, 4));
            return before == entry;
        };
        try {
            PackedChunk packed = read_sectors(file, entry);
            if (has_stayed()) return packed;
        } catch (const Failure&) {
            if (has_stayed()) throw;
        }
    }
    throw Failure("the game keeps writing it");
}

}  // namespace

std::optional<ivec2> parse_region_name(std::string_view name) {
    const std::vector<std::string_view> parts = split(name, '.');
    if (parts.size() != 4) return std::nullopt;
    const std::int64_t x = parse_integer(parts[1]).value_or(0);
    const std::int64_t z = parse_integer(parts[2]).value_or(0);
    constexpr std::int64_t edge = 30'000'000 / 512 + 1;
    if (std::min(x, z) < -edge || std::max(x, z) > edge) return std::nullopt;
    const ivec2 place(x, z);
    return region_name(place * 32) == name ? std::optional(place) : std::nullopt;
}

std::string region_name(const ivec2& chunk) {
    return fmt::format("r.{}.{}.mca", chunk.x >> 5, chunk.y >> 5);
}

Regions::Regions(std::shared_ptr<const SaveFiles> files, std::string folder)
    : files_(std::move(files)), folder_(std::move(folder)), names_(files_->list(folder_)) {}

std::vector<ivec2> Regions::places() const {
    std::vector<ivec2> found;
    for (const std::string& name : names_) {
        if (const auto place = parse_region_name(name)) found.push_back(*place);
    }
    return found;
}

std::vector<ivec2> Regions::chunks_in(const ivec2& region) const {
    std::string header;
    try {
        if (auto file = files_->open(folder_ + region_name(region * 32)))
            header = file->read(0, sector_size);
    } catch (const Failure&) {
        return {region * 32};  // Reading that one will say why.
    }
    std::vector<ivec2> chunks;
    for (std::size_t entry = 0; entry * 4 < header.size(); ++entry) {
        if (!is_unsaved(header.substr(entry * 4, 4)))
            chunks.push_back(region * 32 + ivec2(entry % 32, entry / 32));
    }
    return chunks;
}

std::optional<PackedChunk> Regions::read(const ivec2& chunk) const {
    const std::string name = region_name(chunk);
    if (!std::ranges::binary_search(names_, name)) return std::nullopt;
    std::optional<SaveFile> file = files_->open(folder_ + name);
    std::optional<PackedChunk> packed = file ? read_steadily(*file, chunk) : std::nullopt;
    if (!packed || static_cast<unsigned>(packed->compression) < external_mark) return packed;
    file = files_->open(fmt::format("{}c.{}.{}.mcc", folder_, chunk.x, chunk.y));
    if (!file) throw Failure("its .mcc file is missing");
    return PackedChunk{
        static_cast<Compression>(static_cast<unsigned>(packed->compression) - external_mark),
        file->read_all()};
}

}  // namespace shaderpack
