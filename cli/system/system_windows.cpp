#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "cli/system/system.h"

namespace shaderpack {
namespace {

/// Shows UTF-8 on a console without changing its code page, which would outlive the process.
class ConsoleBuffer : public std::stringbuf {
public:
    explicit ConsoleBuffer(HANDLE console) : console_(console) {}

private:
    int sync() override {
        const std::string text = str();
        str({});
        if (text.empty()) return 0;
        const int size = static_cast<int>(text.size());
        std::wstring wide(text.size(), L'\0');
        const int length = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size);
        DWORD written = 0;
        return WriteConsoleW(console_, wide.data(), length, &written, nullptr) ? 0 : -1;
    }

    HANDLE console_;
};

/// If `stream` goes to a console, prepares both. Returns whether it obeys escape codes.
bool attach_console(std::ostream& stream, DWORD which) {
    HANDLE console = GetStdHandle(which);
    DWORD mode = 0;
    if (!GetConsoleMode(console, &mode)) return false;
    // Never freed, since the stream is flushed after everything else is destroyed.
    stream.rdbuf(new ConsoleBuffer(console));
    stream << std::unitbuf;
    return SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace

Console open_standard_streams() {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    return {.out = std::cout,
            .err = std::cerr,
            .color = attach_console(std::cout, STD_OUTPUT_HANDLE),
            .interactive = attach_console(std::cerr, STD_ERROR_HANDLE)};
}

}  // namespace shaderpack
