#include "compiler/source/crash_report.h"

#include <utility>

#include "compiler/source/crash_handler.h"

namespace shaderpack {
namespace {

thread_local const std::string* current_activity = nullptr;

/// Allocates nothing, since the heap may be what is broken.
void print_crash() {
    using crash_handler::print;
    print("error: shaderpack crashed");
    if (current_activity != nullptr) {
        print(" while ");
        for (const char& c : *current_activity)
            print(c >= ' ' && c <= '~' ? std::string_view(&c, 1) : "?");
    }
    print("\n");
}

}  // namespace

void report_crashes() {
    crash_handler::keep_spare_stack();
    crash_handler::install(print_crash);
}

Activity::Activity(std::string description)
    : description_(std::move(description)), outer_(std::exchange(current_activity, &description_)) {
    crash_handler::keep_spare_stack();
}

Activity::~Activity() {
    current_activity = outer_;
}

}  // namespace shaderpack
