#include <mutex>

#include <windows.h>

#include "compiler/source/process.h"

namespace shaderpack::process {

namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

struct Pipe {
    Pipe() {
        HANDLE ends[2] = {};
        CreatePipe(&ends[0], &ends[1], nullptr, 0);
        reader.reset(ends[0]);
        writer.reset(ends[1]);
    }

    Handle reader{nullptr, CloseHandle};
    Handle writer{nullptr, CloseHandle};
};

class PipedChild final : public Child {
public:
    bool launch(const std::filesystem::path& program, std::string_view argument) {
        // One that another thread starts meanwhile would inherit these ends, and keep them open.
        static std::mutex mutex;
        const std::lock_guard lock(mutex);
        const Handle theirs[] = {std::move(input_.reader), std::move(output_.writer)};
        for (const Handle& end : theirs)
            SetHandleInformation(end.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        STARTUPINFOW streams{.cb = sizeof streams,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = theirs[0].get(),
                             .hStdOutput = theirs[1].get()};
        std::wstring line = L"shaderpack " + std::wstring(argument.begin(), argument.end());
        PROCESS_INFORMATION started{};
        if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, DETACHED_PROCESS,
                            nullptr, nullptr, &streams, &started))
            return false;
        CloseHandle(started.hThread);
        CloseHandle(started.hProcess);
        return true;
    }

    bool write(std::string_view bytes) override {
        DWORD count = 0;
        return WriteFile(input_.writer.get(), bytes.data(), static_cast<DWORD>(bytes.size()),
                         &count, nullptr);
    }
    bool read(std::span<char> bytes) override {
        for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
            if (!ReadFile(output_.reader.get(), bytes.data(), static_cast<DWORD>(bytes.size()),
                          &count, nullptr))
                return false;
        }
        return true;
    }

private:
    Pipe input_;
    Pipe output_;
};

}  // namespace

std::unique_ptr<Child> Child::start(const std::filesystem::path& program,
                                    std::string_view argument) {
    auto child = std::make_unique<PipedChild>();
    return child->launch(program, argument) ? std::move(child) : nullptr;
}

std::filesystem::path own_program() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

std::int64_t id() {
    return GetCurrentProcessId();
}

bool is_running(std::int64_t id) {
    const HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id));
    if (process == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
    const bool has_ended = WaitForSingleObject(process, 0) == WAIT_OBJECT_0;
    CloseHandle(process);
    return !has_ended;
}

// Windows removes no file that is open, so there the next run clears it.
void before_interrupt(void (* /*tidy*/)()) {}

}  // namespace shaderpack::process
