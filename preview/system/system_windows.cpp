#include <cstdlib>

#include <windows.h>

#include "preview/system/system.h"

namespace shaderpack::preview {
namespace {

namespace fs = std::filesystem;

class FolderHandles final : public ChangeNotices {
public:
    explicit FolderHandles(const std::vector<fs::path>& paths) {
        for (const fs::path& path : paths) {
            std::error_code missing;
            const bool is_folder = fs::is_directory(path, missing);
            HANDLE handle = FindFirstChangeNotificationW(
                (is_folder ? path : path.parent_path()).c_str(), is_folder,
                FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                    FILE_NOTIFY_CHANGE_LAST_WRITE);
            if (handle != INVALID_HANDLE_VALUE) handles_.push_back(handle);
        }
    }
    ~FolderHandles() override {
        for (HANDLE handle : handles_) FindCloseChangeNotification(handle);
    }

    bool wait(std::chrono::milliseconds most) override {
        const auto time = static_cast<DWORD>(most.count());
        const DWORD which = WaitForMultipleObjects(handles_.size(), handles_.data(), FALSE, time);
        if (which == WAIT_FAILED) Sleep(time);
        if (which >= handles_.size()) return false;
        // The handle of a deleted folder would stay signalled, and keep its name taken.
        if (!FindNextChangeNotification(handles_[which])) {
            FindCloseChangeNotification(handles_[which]);
            handles_.erase(handles_.begin() + which);
        }
        return true;
    }

private:
    std::vector<HANDLE> handles_;
};

}  // namespace

std::unique_ptr<ChangeNotices> ChangeNotices::listen(const std::vector<fs::path>& paths) {
    return std::make_unique<FolderHandles>(paths);
}

bool launch(const std::vector<std::string>& command) {
    std::string arguments;
    for (std::size_t index = 1; index < command.size(); ++index)
        arguments += '"' + command[index] + "\" ";
    // Unlike CreateProcess, this finds `code.cmd` and programs that are only registered.
    constexpr INT_PTR last_error_code = 32;
    return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", command[0].c_str(),
                                                   arguments.c_str(), nullptr, SW_SHOWNORMAL)) >
           last_error_code;
}

fs::path font_with(char32_t character, bool is_monospaced) {
    const char* name = is_monospaced                                ? "consola.ttf"
                       : character >= 0xAC00 && character <= 0xD7AF ? "malgun.ttf"
                       : character >= 0x2E80                        ? "msyh.ttc"
                       : character >= 0x2100                        ? "seguisym.ttf"
                       : character >= 0x0E00 && character <= 0x0E7F ? "leelawui.ttf"
                                                                    : "segoeui.ttf";
    const wchar_t* windows = _wgetenv(L"WINDIR");
    return fs::path(windows != nullptr ? windows : L"C:\\Windows") / "Fonts" / name;
}

}  // namespace shaderpack::preview
