#include "renderer/image/compare.h"

#include <algorithm>

#include <glm/common.hpp>

namespace shaderpack {

Difference compare_images(const Image& expected, const Image& actual, double most_gap) {
    Difference difference{.picture = Image(actual.width, actual.height)};
    const auto count = static_cast<double>(actual.pixels.size());
    for (std::size_t at = 0; at < actual.pixels.size(); ++at) {
        const glm::ivec4 gap =
            glm::abs(glm::ivec4(actual.pixels[at]) - glm::ivec4(expected.pixels[at]));
        const int widest = std::max({gap.r, gap.g, gap.b});
        const bool is_outlier = widest > most_gap * 255;
        difference.mean += (gap.r + gap.g + gap.b) / (3 * 255 * count);
        difference.outliers += is_outlier / count;
        difference.picture.pixels[at] =
            is_outlier ? Rgba(255, 40, 40, 255) : Rgba(widest * 8, widest * 8, widest * 8, 255);
    }
    return difference;
}

}  // namespace shaderpack
