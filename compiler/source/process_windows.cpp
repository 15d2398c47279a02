#include <windows.h>

#include "compiler/source/process.h"

namespace shaderpack::process {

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
