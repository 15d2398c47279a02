#pragma once

#include <span>

#include "renderer/image/image.h"

namespace shaderpack {

struct LabelledImage {
    std::string label;
    Image image;
};

/// Lays pictures out in rows, each under its label. With 0 `columns` the grid is about square.
Image make_contact_sheet(std::span<const LabelledImage> cells, int columns);

}  // namespace shaderpack
