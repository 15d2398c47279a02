#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>

namespace shaderpack {

using Rgba = glm::u8vec4;

/// Rows run from the top down, as in a PNG.
template <typename Pixel>
struct PixelGrid {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    PixelGrid() = default;
    PixelGrid(int columns, int rows, Pixel fill = Pixel(0))
        : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

    Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const Pixel& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

using Image = PixelGrid<Rgba>;
using FloatImage = PixelGrid<glm::vec4>;

/// The longest side of a picture that is read or assembled.
inline constexpr int max_image_side = 16384;

/// Clamps to 0..1 and rounds; NaN becomes 0, as it does on a screen.
Rgba to_rgba(const glm::vec4& color);

/// Throws a `Failure` that names `path` if the bytes are not a picture, or are too large a one.
Image decode_png(std::string_view bytes, std::string_view path, std::size_t most_texels = SIZE_MAX);
std::string encode_png(const Image& image);

/// What a monitor shows of a buffer multiplied by `gain`: its RGB, opaque.
Image to_screen(const FloatImage& buffer, float gain = 1);

/// The unclamped RGB of a buffer, as a Portable Float Map.
std::string encode_pfm(const FloatImage& buffer);

}  // namespace shaderpack
