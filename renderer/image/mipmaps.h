#pragma once

#include "renderer/image/image.h"

namespace shaderpack {

/// The next mip level. Colours are weighted by alpha, so that cut-outs get no dark rim.
Image halve_albedo(const Image& image);
/// Raises the alpha of each cut-out sprite in a mip level until as much of it passes a test at 0.5
/// as in `full`, as the game does. Sprites are squares, `side` texels wide in `full`.
Image with_coverage_of(const Image& full, int side, Image level);
Image halve_normals(const Image& image);
/// Picks one texel of four, because an average of LabPBR's codes is another material.
Image halve_specular(const Image& image);

}  // namespace shaderpack
