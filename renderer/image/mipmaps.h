#pragma once

#include "renderer/image/image.h"

namespace shaderpack {

/// The next mip level. Colours are weighted by alpha, so that cut-outs get no dark rim.
Image halve_albedo(const Image& image);
/// As `halve_albedo`, but clear texels count as black.
Image halve_darkening(const Image& image);
/// Raises the alpha of a mip level of a cut-out until as much of it passes a test at 0.5 as of
/// `full`, as the game does.
Image with_coverage_of(const Image& full, Image level);
Image halve_normals(const Image& image);
/// Picks one texel of four, because an average of LabPBR's codes is another material.
Image halve_specular(const Image& image);

}  // namespace shaderpack
