#include "compiler/frame/resolution.h"

#include "compiler/source/text.h"

namespace shaderpack {

std::optional<Resolution> parse_resolution(std::string_view text) {
    constexpr std::int64_t largest = 32768;
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos) return std::nullopt;
    const std::int64_t width = parse_integer(text.substr(0, cross)).value_or(0);
    const std::int64_t height = parse_integer(text.substr(cross + 1)).value_or(0);
    if (std::min(width, height) < 1 || std::max(width, height) > largest) return std::nullopt;
    return Resolution{static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace shaderpack
