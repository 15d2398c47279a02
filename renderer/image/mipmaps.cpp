#include "renderer/image/mipmaps.h"

#include <algorithm>
#include <array>

#include <glm/vec3.hpp>

namespace shaderpack {
namespace {

template <typename Merge>
Image halve(const Image& image, Merge merge) {
    Image half(image.width / 2, image.height / 2);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            half.at(x, y) = merge(std::array<glm::ivec4, 4>{
                image.at(2 * x, 2 * y), image.at(2 * x + 1, 2 * y), image.at(2 * x, 2 * y + 1),
                image.at(2 * x + 1, 2 * y + 1)});
        }
    }
    return half;
}

glm::ivec4 average(const std::array<glm::ivec4, 4>& texels) {
    return (texels[0] + texels[1] + texels[2] + texels[3] + 2) / 4;
}

/// From the most opaque down.
std::vector<int> sprite_alphas(const Image& image, int column, int row, int side) {
    std::vector<int> alphas(static_cast<std::size_t>(side) * side);
    for (int at = 0; at < side * side; ++at)
        alphas[at] = image.at(column * side + at % side, row * side + at / side).a;
    std::ranges::sort(alphas, std::greater());
    return alphas;
}

}  // namespace

Image with_coverage_of(const Image& full, int side, Image level) {
    const int small = side * level.width / full.width;
    const int columns = full.width / side;
    for (int sprite = 0; sprite < columns * (full.height / side); ++sprite) {
        const int column = sprite % columns;
        const int row = sprite / columns;
        const std::vector<int> alphas = sprite_alphas(full, column, row, side);
        const auto opaque = std::ranges::count(alphas, 255);
        if (opaque + std::ranges::count(alphas, 0) < std::ssize(alphas)) continue;
        const auto kept =
            std::lround(1.0 * static_cast<double>(opaque) * small * small / (side * side));
        if (kept == 0) continue;
        const int faintest = std::clamp(sprite_alphas(level, column, row, small)[kept - 1], 1, 129);
        for (int at = 0; at < small * small; ++at) {
            auto& alpha = level.at(column * small + at % small, row * small + at / small).a;
            alpha = std::min(alpha * 129 / faintest, 255);
        }
    }
    return level;
}

Image halve_albedo(const Image& image) {
    return halve(image, [](const std::array<glm::ivec4, 4>& texels) {
        glm::ivec4 sum(0);
        for (const glm::ivec4& texel : texels)
            sum += glm::ivec4(glm::ivec3(texel) * texel.a, texel.a);
        return sum.a == 0 ? average(texels) : glm::ivec4(glm::ivec3(sum) / sum.a, sum.a / 4);
    });
}

Image halve_normals(const Image& image) {
    return halve(image, average);
}

Image halve_specular(const Image& image) {
    return halve(image, [](const std::array<glm::ivec4, 4>& texels) { return texels[0]; });
}

}  // namespace shaderpack
