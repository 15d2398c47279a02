#include "compiler/source/crash_report.h"

#include <csignal>
#include <string_view>
#include <utility>
#include <vector>

#include <unistd.h>

namespace shaderpack {
namespace {

thread_local const std::string* current_activity = nullptr;

/// Lets the handler run after a stack overflow.
class SpareStack {
public:
    SpareStack() { use({.ss_sp = memory_.data(), .ss_flags = 0, .ss_size = memory_.size()}); }
    ~SpareStack() { use({.ss_sp = nullptr, .ss_flags = SS_DISABLE, .ss_size = 0}); }

private:
    static void use(const stack_t& stack) { sigaltstack(&stack, nullptr); }
    std::vector<char> memory_ = std::vector<char>(64 * 1024);
};

void keep_spare_stack() {
    thread_local const SpareStack stack;
}

/// Allocates nothing, since the heap may be what is broken.
void report_and_exit(int /*signal*/) {
    const auto print = [](std::string_view text) {
        if (write(STDERR_FILENO, text.data(), text.size()) < 0) _exit(2);
    };
    print("error: shaderpack crashed");
    if (current_activity != nullptr) {
        print(" while ");
        for (const char& c : *current_activity)
            print(c >= ' ' && c <= '~' ? std::string_view(&c, 1) : "?");
    }
    print("\n");
    _exit(2);
}

}  // namespace

void report_crashes() {
    keep_spare_stack();
    struct sigaction action {};
    action.sa_handler = report_and_exit;
    action.sa_flags = SA_ONSTACK;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
        sigaction(number, &action, nullptr);
}

Activity::Activity(std::string description)
    : description_(std::move(description)), outer_(std::exchange(current_activity, &description_)) {
    keep_spare_stack();
}

Activity::~Activity() {
    current_activity = outer_;
}

}  // namespace shaderpack
