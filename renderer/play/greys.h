#pragma once

#include <span>

#include "renderer/image/image.h"
#include "renderer/scene/math.h"

/// Judgements of pictures by their brightness alone.
namespace shaderpack {

using Greys = PixelGrid<float>;

/// Some pixels of a picture or a buffer.
struct PixelSet {
    ivec2 size{0};
    std::vector<ivec2> pixels;  ///< From the top left.

    double share() const { return pixels.empty() ? 0 : 1.0 * std::ssize(pixels) / size.x / size.y; }
};

/// Each pixel's brightest colour channel, from 0 to `most`. A NaN is 0, as on a screen.
Greys greys_of(const FloatImage& picture, float most = 1);

bool is_black(const Greys& picture);

/// Where two pictures of one size differ to the eye.
PixelSet differences(const Greys& one, const Greys& other);

/// Where frames get both lighter and darker, `times` each. Grain, and things that move, leave too
/// little of that to count, and then there are no marks.
PixelSet flicker_in(std::span<const Greys> frames, int times);

/// A PNG of the screen with the marks in magenta, and rings around them if they are few. Marks that
/// are not `on_screen`, such as a shadow map's, are shown by themselves.
std::string marked_picture(const FloatImage& screen, const PixelSet& marks, bool on_screen);

}  // namespace shaderpack
