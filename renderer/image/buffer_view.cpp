#include "renderer/image/buffer_view.h"

#include <cmath>

#include <glm/common.hpp>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view channel_letters = "rgba";

/// The lowest and highest finite values; among depths, short of the far plane.
glm::vec2 range_of(const FloatImage& buffer, std::string_view channels, bool is_depth) {
    glm::vec2 range(INFINITY, -INFINITY);
    for (const glm::vec4& pixel : buffer.pixels) {
        for (const char channel : channels) {
            const float value = pixel[static_cast<int>(channel_letters.find(channel))];
            if (std::isfinite(value) && !(is_depth && value >= 1))
                range = {std::min(range.x, value), std::max(range.y, value)};
        }
    }
    if (range.x < range.y) return range;
    return std::isfinite(range.x) ? glm::vec2(std::min(range.x, 0.0F), std::max(range.y, 1.0F))
                                  : glm::vec2(0, 1);
}

Rgba mean_of(const Image& image, glm::ivec2 low, glm::ivec2 high) {
    glm::vec4 sum(0);
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            if (image.at(x, y) == nan_mark || image.at(x, y) == infinity_mark)
                return image.at(x, y);
            sum += image.at(x, y);
        }
    }
    return glm::round(sum / static_cast<float>((high.x - low.x) * (high.y - low.y)));
}

}  // namespace

void set_view_range(BufferView& view, std::string_view text) {
    view.fits_range = text == "auto";
    if (view.fits_range) return;
    const std::size_t dots = text.find("..");
    const auto low = parse_number(text.substr(0, dots));
    const auto high =
        dots != std::string_view::npos ? parse_number(text.substr(dots + 2)) : std::nullopt;
    if (low && high) view.range = {*low, *high};
    if (!view.range || !std::isnormal(view.range->y - view.range->x))
        throw Failure("a range is `auto`, or two different numbers as in `0..10`, not `{}`", text);
}

std::pair<std::string, BufferView> parse_buffer_view(std::string_view text) {
    BufferView view;
    if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
        set_view_range(view, text.substr(colon + 1));
        text = text.substr(0, colon);
    }
    if (const std::size_t dot = text.find('.'); dot != std::string_view::npos) {
        view.channels = text.substr(dot + 1);
        for (char& channel : view.channels) {
            if (const std::size_t axis = std::string_view("xyzw").find(channel);
                axis != std::string_view::npos)
                channel = channel_letters[axis];
        }
        if (view.channels.empty() || view.channels.size() > 3 ||
            view.channels.find_first_not_of(channel_letters) != std::string::npos)
            throw Failure("`{}` needs one to three of the channels r, g, b and a after its dot",
                          text);
        text = text.substr(0, dot);
    }
    return {std::string(text), view};
}

ShownBuffer show_buffer(const FloatImage& buffer, std::string_view name, const BufferView& view) {
    const bool has_perspective =
        name.starts_with("depthtex") || name == "gdepthtex" || has_text(name, "DepthTex");
    const bool is_depth = has_perspective || name.starts_with("shadowtex") || name == "shadow" ||
                          name == "watershadow";
    const std::string channels = !view.channels.empty() ? view.channels : is_depth ? "r" : "rgb";
    const bool fits = view.fits_range || (is_depth && !view.range);
    const glm::vec2 range =
        fits ? range_of(buffer, channels, is_depth) : view.range.value_or(glm::vec2(0, 1));
    // Nearly all such depths are close to 1. This makes each doubling of distance an equal step.
    const auto spread = [&](float value) {
        return fits && has_perspective ? -std::log(std::max(1 - value, 1e-9F)) : value;
    };
    const float low = spread(range.x);
    // A fitted depth stops short of white, which is left for the far plane.
    const float width = (spread(range.y) - low) / (fits && is_depth ? 0.9F : 1);

    ShownBuffer shown{Image(buffer.width, buffer.height), range};
    std::ranges::transform(buffer.pixels, shown.image.pixels.begin(), [&](const glm::vec4& pixel) {
        glm::vec4 color(0, 0, 0, 1);
        bool is_infinite = false;
        for (int lane = 0; lane < (channels.size() == 1 ? 3 : std::ssize(channels)); ++lane) {
            const float value =
                pixel[static_cast<int>(channel_letters.find(channels[lane % channels.size()]))];
            if (std::isnan(value)) return nan_mark;
            is_infinite |= std::isinf(value);
            color[lane] = fits && is_depth && value >= 1 ? 1 : (spread(value) - low) / width;
        }
        return is_infinite ? infinity_mark : to_rgba(color);
    });
    return shown;
}

Image scaled_to_fit(const Image& image, glm::ivec2 size) {
    const glm::ivec2 from(image.width, image.height);
    const glm::dvec2 ratios = glm::dvec2(size) / glm::dvec2(from);
    const glm::ivec2 to =
        glm::max(glm::ivec2(glm::round(glm::dvec2(from) * std::min(ratios.x, ratios.y))), 1);
    if (to == from) return image;
    Image scaled(to.x, to.y);
    const auto source = [&](int x, int y) {
        return glm::ivec2(glm::dvec2(x, y) * glm::dvec2(from) / glm::dvec2(to));
    };
    for (int y = 0; y < to.y; ++y) {
        for (int x = 0; x < to.x; ++x)
            scaled.at(x, y) =
                mean_of(image, source(x, y), glm::max(source(x + 1, y + 1), source(x, y) + 1));
    }
    return scaled;
}

}  // namespace shaderpack
