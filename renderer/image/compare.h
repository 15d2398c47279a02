#pragma once

#include "renderer/image/image.h"

namespace shaderpack {

/// How far apart the RGB of two pictures is, on a scale of 0 to 1.
struct Difference {
    double mean = 0;
    double outliers = 0;  ///< The share of pixels with a channel further off than `most_gap`.
    Image picture;        ///< The gap at each pixel, brightened; outliers are red.
};

inline constexpr double outlier_gap = 0.1;

/// The pictures must have one size.
Difference compare_images(const Image& expected, const Image& actual,
                          double most_gap = outlier_gap);

}  // namespace shaderpack
