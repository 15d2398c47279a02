#pragma once

#include <optional>
#include <string_view>

namespace shaderpack {

struct Resolution {
    int width = 1920;
    int height = 1080;
};

/// Reads "2560x1440"; empty for anything else.
std::optional<Resolution> parse_resolution(std::string_view text);

}  // namespace shaderpack
