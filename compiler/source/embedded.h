#pragma once

#include <span>
#include <string_view>

namespace shaderpack {

/// A data file compiled into the binary by `shaderpack_embed` in cmake/components.cmake.
struct EmbeddedFile {
    std::string_view name;  ///< Without folder and extension.
    std::string_view text;
};

}  // namespace shaderpack
