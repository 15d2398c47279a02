#include <windows.h>

#include "compiler/source/links.h"

namespace shaderpack {

// Asking costs about as much as resolving, and Wine marks only links to folders.
bool may_be_link(const std::filesystem::directory_entry& /*entry*/) {
    return true;
}

std::filesystem::path real_path(const std::filesystem::path& path) {
    constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    const HANDLE file = CreateFileW(path.c_str(), 0, shared, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        const std::error_code problem(static_cast<int>(GetLastError()), std::system_category());
        throw std::filesystem::filesystem_error("cannot open", path, problem);
    }
    std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0), L'\0');
    name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
    CloseHandle(file);
    // Some RAM disks cannot name their files.
    if (name.empty()) return std::filesystem::canonical(path);
    const std::wstring_view share = LR"(\\?\UNC\)";
    const std::wstring_view drive = LR"(\\?\)";
    return name.starts_with(share) ? LR"(\\)" + name.substr(share.size())
                                   : name.substr(drive.size());
}

}  // namespace shaderpack
