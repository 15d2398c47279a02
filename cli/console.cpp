#include "cli/console.h"

#include <ostream>

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

}  // namespace

void Console::print(std::string_view text) const {
    out << text << std::flush;
}

void Console::remark(std::string_view line) const {
    err << (interactive ? erase_line : "") << printable(line) << '\n';
}

void Console::progress(std::size_t done, std::size_t total) const {
    constexpr std::size_t width = 30;
    if (!interactive) return;
    err << erase_line;
    if (done < total)
        err << fmt::format("[{:<{}}] {}%", std::string(done * width / total, '=') + '>', width,
                           done * 100 / total);
    err.flush();
}

}  // namespace shaderpack
