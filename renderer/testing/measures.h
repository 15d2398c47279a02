#pragma once

#include "renderer/image/image.h"
#include "renderer/scene/math.h"

namespace shaderpack {

enum class Channel : std::uint8_t { Luma, Red, Green, Blue, Alpha };
inline const std::vector<std::string_view> channel_names = {"luma", "r", "g", "b", "a"};

/// docs/testing.md says what each is.
enum class Measure : std::uint8_t {
    Mean,
    Min,
    Max,
    Deviation,
    EdgeWidth,
    Difference,
    Psnr,
    FrameChange,
    LargestFrameStep,
    MedianFrameStep,
    FrameJump,
};
inline const std::vector<std::string_view> measure_names = {
    "mean", "min",          "max",        "deviation",         "edge_width", "difference",
    "psnr", "frame_change", "frame_step", "median_frame_step", "frame_jump"};

inline bool compares_shots(Measure kind) {
    return kind == Measure::Difference || kind == Measure::Psnr;
}
inline bool compares_frames(Measure kind) {
    return kind >= Measure::FrameChange;
}

/// Pixels from `low` up to but not including `high`, from the top left.
struct PixelBox {
    ivec2 low;
    ivec2 high;
};

/// One channel of a part of a picture.
using Samples = PixelGrid<double>;

Samples sample_box(const FloatImage& picture, const PixelBox& box, Channel channel);

/// `sets` holds one set of samples, or one of equal size for each shot or frame that is compared.
double measure(Measure kind, const std::vector<Samples>& sets);

}  // namespace shaderpack
