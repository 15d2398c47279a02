#include "renderer/play/greys.h"

#include <algorithm>

namespace shaderpack {
namespace {

template <typename Test>
PixelSet mark_where(const Greys& picture, Test test) {
    PixelSet marks{{picture.width, picture.height}};
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (test(x, y)) marks.pixels.emplace_back(x, y);
        }
    }
    return marks;
}

/// The means of squares of pixels.
Greys in_tiles(const Greys& picture, int side) {
    Greys tiles((picture.width + side - 1) / side, (picture.height + side - 1) / side);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x)
            tiles.at(x / side, y / side) += picture.at(x, y) / static_cast<float>(side * side);
    }
    return tiles;
}

bool swings(std::span<const Greys> frames, int x, int y, float by, int times) {
    int rises = 0;
    int falls = 0;
    for (std::size_t frame = 1; frame < frames.size(); ++frame) {
        const float step = frames[frame].at(x, y) - frames[frame - 1].at(x, y);
        rises += step > by ? 1 : 0;
        falls += step < -by ? 1 : 0;
    }
    return std::min(rises, falls) >= times;
}

void draw_ring(Image& image, const ivec2& center, const Rgba& color) {
    constexpr int radius = 10;
    for_each_cell({-radius, -radius, 0}, {radius, radius, 0}, [&](const ivec3& offset) {
        const ivec2 at = center + ivec2(offset);
        const float distance = glm::length(vec3(offset));
        if (distance <= radius && distance > radius - 2 &&
            glm::clamp(at, ivec2(0), ivec2(image.width, image.height) - 1) == at)
            image.at(at.x, at.y) = color;
    });
}

}  // namespace

Greys greys_of(const FloatImage& picture, float most) {
    Greys greys(picture.width, picture.height);
    std::ranges::transform(picture.pixels, greys.pixels.begin(), [&](const vec4& color) {
        return std::min(std::max({0.0F, color.r, color.g, color.b}), most);
    });
    return greys;
}

bool is_black(const Greys& picture) {
    constexpr float least_seen = 2.5F / 255;
    return mark_where(picture, [&](int x, int y) {
               return picture.at(x, y) > least_seen;
           }).share() < 0.002;
}

PixelSet differences(const Greys& one, const Greys& other) {
    return mark_where(
        one, [&](int x, int y) { return std::abs(one.at(x, y) - other.at(x, y)) > 0.04F; });
}

PixelSet flicker_in(std::span<const Greys> frames, int times) {
    // An area is noticed at a far smaller step than a lone pixel is.
    constexpr float step_of_tile = 0.04F;
    constexpr float step_of_pixel = 0.15F;
    constexpr double least_share = 0.03;
    const int side = std::max(frames.front().width / 16, 1);
    std::vector<Greys> tiled;
    for (const Greys& frame : frames) tiled.push_back(in_tiles(frame, side));
    const PixelSet marks = mark_where(frames.front(), [&](int x, int y) {
        return swings(frames, x, y, step_of_pixel, times) ||
               (swings(tiled, x / side, y / side, step_of_tile, times) &&
                swings(frames, x, y, step_of_tile, times));
    });
    return marks.share() < least_share ? PixelSet() : marks;
}

std::string marked_picture(const FloatImage& screen, const PixelSet& marks, bool on_screen) {
    constexpr Rgba magenta(255, 0, 255, 255);
    constexpr std::size_t most_ringed = 60;
    const ivec2 size = on_screen ? ivec2(screen.width, screen.height) : glm::min(marks.size, 1024);
    Image image = on_screen ? to_screen(screen) : Image(size.x, size.y, Rgba(40, 40, 40, 255));
    for (const ivec2& pixel : marks.pixels) {
        const ivec2 low = pixel * size / marks.size;
        const ivec2 high = glm::max((pixel + 1) * size / marks.size - 1, low);
        for_each_cell({low, 0}, {high, 0},
                      [&](const ivec3& at) { image.at(at.x, at.y) = magenta; });
        if (marks.pixels.size() <= most_ringed && high - low == ivec2(0) && size.x > 100)
            draw_ring(image, low, magenta);
    }
    return encode_png(image);
}

}  // namespace shaderpack
