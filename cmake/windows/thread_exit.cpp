#include <cxxabi.h>

namespace {

/// MinGW frees a thread's `thread_local` objects before it runs their destructors (GCC bug 80816).
/// Each step belongs to a pthread key, and keys act in the order of their making, so this makes the
/// destructors' key before any `thread_local` is touched.
[[gnu::constructor(101)]] void destroy_thread_locals_before_freeing_them() {
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}

}  // namespace
