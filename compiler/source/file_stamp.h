#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace shaderpack {

struct FileStamp {
    std::int64_t modified = 0;  ///< In the system's finest unit.
    std::uintmax_t size = 0;

    bool operator==(const FileStamp&) const = default;
};

/// Nothing for a folder, or for a file that is missing.
std::optional<FileStamp> stamp_of(const std::filesystem::path& file);

}  // namespace shaderpack
