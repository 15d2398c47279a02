#include <csignal>
#include <vector>

#include <unistd.h>

#include "compiler/source/crash_handler.h"

namespace shaderpack::crash_handler {
namespace {

void (*report_crash)() = nullptr;

class SpareStack {
public:
    SpareStack() { use({.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = memory_.size()}); }
    ~SpareStack() { use({.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0}); }

private:
    static void use(const stack_t& stack) { sigaltstack(&stack, nullptr); }
    std::vector<char> memory_ = std::vector<char>(64 * 1024);
};

void report_and_exit(int /*signal*/) {
    report_crash();
    _exit(2);
}

}  // namespace

void install(void (*report)()) {
    report_crash = report;
    struct sigaction action {};
    action.sa_handler = report_and_exit;
    action.sa_flags = SA_ONSTACK;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
        sigaction(number, &action, nullptr);
}

void keep_spare_stack() {
    thread_local const SpareStack stack;
}

void print(std::string_view text) {
    if (write(STDERR_FILENO, text.data(), text.size()) < 0) _exit(2);
}

}  // namespace shaderpack::crash_handler
