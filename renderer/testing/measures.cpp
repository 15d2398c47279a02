#include "renderer/testing/measures.h"

#include <algorithm>

namespace shaderpack {
namespace {

template <typename Term>
double mean_of(const Samples& samples, Term term) {
    double sum = 0;
    for (std::size_t at = 0; at < samples.pixels.size(); ++at) sum += term(at);
    return sum / static_cast<double>(samples.pixels.size());
}

double mean_of(const Samples& samples) {
    return mean_of(samples, [&](std::size_t at) { return samples.pixels[at]; });
}

double mean_gap(const Samples& one, const Samples& other, double power) {
    return mean_of(one, [&](std::size_t at) {
        return std::pow(std::abs(one.pixels[at] - other.pixels[at]), power);
    });
}

/// Averages across the box, and takes the distance along it from 10% to 90% of the way between
/// the values at its two ends.
double edge_width(const Samples& samples) {
    const bool is_wide = samples.width >= samples.height;
    std::vector<double> profile(is_wide ? samples.width : samples.height);
    for (int y = 0; y < samples.height; ++y) {
        for (int x = 0; x < samples.width; ++x) profile[is_wide ? x : y] += samples.at(x, y);
    }
    const auto crossing = [&](double share) -> double {
        const auto progress = [&](std::size_t at) {
            return (profile[at] - profile.front()) / (profile.back() - profile.front());
        };
        for (std::size_t at = 1; at < profile.size(); ++at) {
            if (progress(at) < share) continue;
            return static_cast<double>(at) -
                   (progress(at) - share) / (progress(at) - progress(at - 1));
        }
        return NAN;
    };
    return crossing(0.9) - crossing(0.1);
}

/// Between each frame and the next.
std::vector<double> frame_steps(Measure kind, const std::vector<Samples>& frames) {
    std::vector<double> steps;
    for (std::size_t at = 1; at < frames.size(); ++at) {
        const double step = kind == Measure::FrameChange
                                ? std::abs(mean_of(frames[at]) - mean_of(frames[at - 1]))
                                : mean_gap(frames[at], frames[at - 1], 1);
        steps.push_back(std::isnan(step) ? HUGE_VAL : step);
    }
    return steps;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[(values.size() - 1) / 2];
}

/// The most by which a step exceeds the mean of those beside it. The first and the last have one.
double largest_jump(const std::vector<double>& steps) {
    double largest = 0;
    for (std::size_t at = 0; at < steps.size(); ++at) {
        if (std::isinf(steps[at])) return steps[at];
        const bool is_last = at + 1 == steps.size();
        const double before = steps[at > 0 ? at - 1 : at + (is_last ? 0 : 1)];
        const double after = is_last ? before : steps[at + 1];
        largest = std::max(largest, steps[at] - (before + after) / 2);
    }
    return largest;
}

}  // namespace

Samples sample_box(const FloatImage& picture, const PixelBox& box, Channel channel) {
    Samples samples(box.high.x - box.low.x, box.high.y - box.low.y);
    for (int y = 0; y < samples.height; ++y) {
        for (int x = 0; x < samples.width; ++x) {
            const vec4& pixel = picture.at(box.low.x + x, box.low.y + y);
            samples.at(x, y) = channel == Channel::Luma
                                   ? glm::dot(vec3(pixel), vec3(0.2126F, 0.7152F, 0.0722F))
                                   : pixel[static_cast<int>(channel) - 1];
        }
    }
    return samples;
}

double measure(Measure kind, const std::vector<Samples>& sets) {
    const Samples& first = sets.front();
    const double mean = mean_of(first);
    if (std::isnan(mean)) return mean;
    switch (kind) {
        case Measure::Mean: return mean;
        case Measure::Min: return std::ranges::min(first.pixels);
        case Measure::Max: return std::ranges::max(first.pixels);
        case Measure::Deviation:
            return std::sqrt(mean_gap(first, Samples(first.width, first.height, mean), 2));
        case Measure::EdgeWidth: return edge_width(first);
        case Measure::Difference: return mean_gap(first, sets.back(), 1);
        case Measure::Psnr: return -10 * std::log10(mean_gap(first, sets.back(), 2));
        case Measure::FrameChange:
        case Measure::LargestFrameStep: return std::ranges::max(frame_steps(kind, sets));
        case Measure::MedianFrameStep: return median(frame_steps(kind, sets));
        case Measure::FrameJump: return largest_jump(frame_steps(kind, sets));
    }
    return NAN;
}

}  // namespace shaderpack
