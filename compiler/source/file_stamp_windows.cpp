#include <windows.h>

#include "compiler/source/file_stamp.h"

namespace shaderpack {

namespace {

std::int64_t joined(DWORD high, DWORD low) {
    return std::int64_t{high} << 32 | low;
}

}  // namespace

std::optional<FileStamp> stamp_of(const std::filesystem::path& file) {
    // MinGW's last_write_time keeps whole seconds only, and would miss a quick second save.
    WIN32_FILE_ATTRIBUTE_DATA data{};
    if (!GetFileAttributesExW(file.c_str(), GetFileExInfoStandard, &data) ||
        (data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
        return std::nullopt;
    return FileStamp{
        joined(data.ftLastWriteTime.dwHighDateTime, data.ftLastWriteTime.dwLowDateTime),
        static_cast<std::uintmax_t>(joined(data.nFileSizeHigh, data.nFileSizeLow))};
}

}  // namespace shaderpack
