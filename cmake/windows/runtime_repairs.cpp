// Faults in the C++ runtime of MinGW's GCC 12. The linker sends calls to the `__wrap_` functions
// here in place of the runtime's own; program.cmake reads their names from this file.

#include <filesystem>
#include <locale>

#include <cxxabi.h>
#include <windows.h>

namespace shaderpack::runtime_repairs {

namespace fs = std::filesystem;

/// A thread's `thread_local` objects are freed before their destructors run (GCC bug 80816). Each
/// step belongs to a pthread key, and keys act in the order of their making, so this makes the
/// destructors' key before any `thread_local` is touched.
[[gnu::constructor(101)]] void destroy_thread_locals_before_freeing_them() {
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
}

/// `codecvt<wchar_t, char>::do_in`. A path gives its string as UTF-8, but reads one as Latin-1.
std::codecvt_base::result widen(
    const void* facet, std::mbstate_t& state, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end,
    wchar_t*& to_next) asm("__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_");

/// These three take `\\server\share` for a folder of the current drive. None follows links on
/// Windows, so the full path is all that they have to give.
fs::path absolute(const fs::path& path) asm(
    "__wrap__ZNSt10filesystem8absoluteERKNS_7__cxx114pathE");
fs::path canonical(const fs::path& path) asm(
    "__wrap__ZNSt10filesystem9canonicalERKNS_7__cxx114pathE");
fs::path weakly_canonical(const fs::path& path) asm(
    "__wrap__ZNSt10filesystem16weakly_canonicalERKNS_7__cxx114pathE");

std::codecvt_base::result widen(const void* /*facet*/, std::mbstate_t& /*state*/, const char* from,
                                const char* from_end, const char*& from_next, wchar_t* to,
                                wchar_t* to_end, wchar_t*& to_next) {
    const int length = MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from), to,
                                           static_cast<int>(to_end - to));
    from_next = length > 0 ? from_end : from;
    to_next = to + length;
    return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::error;
}

fs::path absolute(const fs::path& path) {
    const wchar_t* name = path.empty() ? L"." : path.c_str();
    std::wstring whole(GetFullPathNameW(name, 0, nullptr, nullptr), L'\0');
    whole.resize(GetFullPathNameW(name, static_cast<DWORD>(whole.size()), whole.data(), nullptr));
    return whole;
}

fs::path weakly_canonical(const fs::path& path) {
    const fs::path whole = runtime_repairs::absolute(path);
    return whole.has_filename() ? whole : whole.parent_path();
}

fs::path canonical(const fs::path& path) {
    if (!fs::exists(path)) {
        throw fs::filesystem_error("canonical", path,
                                   std::make_error_code(std::errc::no_such_file_or_directory));
    }
    return runtime_repairs::weakly_canonical(path);
}

}  // namespace shaderpack::runtime_repairs
