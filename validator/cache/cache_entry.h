#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "compiler/source/lasting_key.h"

namespace shaderpack {

/// Where this user's results are kept between runs; empty if the system names no such place.
std::filesystem::path user_cache_folder();

/// Writes an entry or a PNG in the cache folder, makes room for it, and says whether it could.
bool keep_file(const std::filesystem::path& path, std::string_view bytes);

/// One file of the cache. It is read and replaced whole, so runs may overlap.
/// Trouble with the cache costs time and nothing else, so none is reported.
class CacheEntry {
public:
    /// For the whole folder. The entries that were used longest ago make room.
    static constexpr std::uintmax_t most_bytes = std::uintmax_t{128} << 20;

    /// `key` must cover the build of the tool.
    CacheEntry(const std::filesystem::path& folder, LastingKey key);

    /// Empty if the entry is missing or damaged.
    std::string read() const;
    void write(std::string_view bytes) const;

private:
    Hash key_;
    std::filesystem::path path_;
};

}  // namespace shaderpack
