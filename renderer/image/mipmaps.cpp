#include "renderer/image/mipmaps.h"

#include <algorithm>
#include <array>

#include <glm/exponential.hpp>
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

}  // namespace

Image with_coverage_of(const Image& full, Image level) {
    const auto opaque =
        std::ranges::count_if(full.pixels, [](const Rgba& texel) { return texel.a == 255; });
    const auto kept = std::lround(static_cast<double>(opaque * level.pixels.size()) /
                                  static_cast<double>(full.pixels.size()));
    if (kept == 0) return level;
    std::vector<Rgba> ranked = level.pixels;
    std::ranges::nth_element(ranked, ranked.begin() + kept - 1, std::greater(),
                             [](const Rgba& texel) { return texel.a; });
    const int faintest = std::clamp<int>(ranked[kept - 1].a, 1, 129);
    for (Rgba& texel : level.pixels) texel.a = std::min(texel.a * 129 / faintest, 255);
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

Image halve_darkening(const Image& image) {
    return halve(image, [](const std::array<glm::ivec4, 4>& texels) {
        glm::vec3 light(0);
        for (const glm::ivec4& texel : texels) {
            if (texel.a > 0) light += glm::pow(glm::vec3(texel), glm::vec3(2.2F)) / 4.0F;
        }
        return glm::ivec4(glm::pow(light, glm::vec3(1 / 2.2F)) + 0.5F, average(texels).a);
    });
}

Image halve_normals(const Image& image) {
    return halve(image, average);
}

Image halve_specular(const Image& image) {
    return halve(image, [](const std::array<glm::ivec4, 4>& texels) { return texels[0]; });
}

}  // namespace shaderpack
