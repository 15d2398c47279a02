#include <csignal>

#include <windows.h>

#include "compiler/source/crash_handler.h"

namespace shaderpack::crash_handler {
namespace {

void (*report_crash)() = nullptr;

void report_and_exit(int /*signal*/) {
    report_crash();
    // ExitProcess would run the drivers' own clean-up.
    TerminateProcess(GetCurrentProcess(), 2);
}

LONG WINAPI handle_exception(EXCEPTION_POINTERS* /*exception*/) {
    report_and_exit(SIGSEGV);
    return EXCEPTION_EXECUTE_HANDLER;
}

}  // namespace

void install(void (*report)()) {
    report_crash = report;
    SetUnhandledExceptionFilter(handle_exception);
    std::signal(SIGABRT, report_and_exit);
}

void keep_spare_stack() {
    ULONG bytes = 64 * 1024;
    SetThreadStackGuarantee(&bytes);
}

void print(std::string_view text) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), text.data(), static_cast<DWORD>(text.size()),
              &written, nullptr);
}

}  // namespace shaderpack::crash_handler
