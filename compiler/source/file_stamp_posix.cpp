#include "compiler/source/file_stamp.h"

namespace shaderpack {

std::optional<FileStamp> stamp_of(const std::filesystem::path& file) {
    std::error_code missing;
    const FileStamp stamp{
        std::filesystem::last_write_time(file, missing).time_since_epoch().count(),
        std::filesystem::file_size(file, missing)};
    return missing ? std::nullopt : std::optional(stamp);
}

}  // namespace shaderpack
