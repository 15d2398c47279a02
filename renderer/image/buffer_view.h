#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include "renderer/image/image.h"

namespace shaderpack {

inline constexpr Rgba nan_mark(255, 0, 255, 255);
inline constexpr Rgba infinity_mark(0, 255, 255, 255);

/// How the values of a buffer become colours.
struct BufferView {
    /// Up to three of `rgba`. One alone is grey. Empty for red, green and blue, or grey for depth.
    std::string channels;
    /// The values that become black and white. Without it they are 0 and 1, but depth is fitted.
    std::optional<glm::vec2> range;
    bool fits_range = false;  ///< To the values that the buffer holds.

    bool operator==(const BufferView&) const = default;
};

/// Splits text such as `colortex3.a:0..10` or `colortex1:auto` into a name and a view. Throws
/// `Failure`.
std::pair<std::string, BufferView> parse_buffer_view(std::string_view text);
/// Sets a view's range from `LOW..HIGH` or `auto`. Throws `Failure`.
void set_view_range(BufferView& view, std::string_view text);

struct ShownBuffer {
    Image image;
    glm::vec2 range;  ///< As it turned out.
};

/// Paints NaNs and infinities with their marks. A buffer's name tells whether it holds depths.
ShownBuffer show_buffer(const FloatImage& buffer, std::string_view name,
                        const BufferView& view = {});

/// As large as fits in `size`, in the same shape. No mark is lost.
Image scaled_to_fit(const Image& image, glm::ivec2 size);

}  // namespace shaderpack
