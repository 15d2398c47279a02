#include "renderer/mesh/smooth_light.h"

namespace shaderpack {
namespace {

constexpr std::uint32_t both_levels = 0xFFFF;
constexpr std::uint32_t brightest = 0x0F0F;

CornerLight average_of(const std::array<std::uint32_t, 4>& samples) {
    // A solid cell has no light of its own, and takes that of the dimmest other. Taking 1 away
    // makes 0 the largest.
    std::uint32_t dimmest = UINT32_MAX;
    for (const std::uint32_t sample : samples)
        dimmest = std::min(dimmest, (sample & both_levels) - 1);
    std::uint32_t levels = 0;
    std::uint32_t shading = 0;
    for (const std::uint32_t sample : samples) {
        levels += std::max(sample & both_levels, dimmest + 1);
        shading += sample & light_bits::shades;
    }
    return levels * 4 + shading;
}

}  // namespace

inline std::uint32_t SmoothLight::sample(int index) const {
    const std::uint32_t bits = bits_[around_.blocks[index]];
    const Light light = around_.light[index];
    if ((bits & light_bits::full_bright) != 0) return bits | brightest;
    return (bits & ~15U) | std::max<std::uint32_t>(bits & 15U, light.block) | light.sky << 8U;
}

SideLight SmoothLight::side(int index, Face face, bool ahead) const {
    const int along = Surroundings::steps[face >= West ? South : East];
    const int across = Surroundings::steps[face <= Up ? South : Up];
    const int front = ahead ? index + Surroundings::steps[face] : index;
    std::uint32_t middle = sample(front);
    if ((middle & light_bits::opaque) != 0)
        middle = (middle & ~both_levels) | (sample(index) & both_levels);
    const std::uint32_t first[] = {sample(front - along), sample(front + along)};
    const std::uint32_t second[] = {sample(front - across), sample(front + across)};
    SideLight corners;
    for (int corner = 0; corner < 4; ++corner) {
        const int a = corner & 1, b = corner >> 1;
        const bool is_shut_off = (first[a] & second[b] & light_bits::opaque) != 0;
        const std::uint32_t diagonal =
            is_shut_off ? first[a] : sample(front + (2 * a - 1) * along + (2 * b - 1) * across);
        corners[corner] = average_of({middle, first[a], second[b], diagonal});
    }
    return corners;
}

CornerLight SmoothLight::flat(int index, int source) const {
    const std::uint32_t own = bits_[around_.blocks[index]];
    if ((own & light_bits::full_bright) != 0) return brightest * 16;
    const Light light = around_.light[source];
    return (std::max<std::uint32_t>(own & 15U, light.block) | light.sky << 8U) * 16;
}

vec3 light_between(const SideLight& side, const vec2& place) {
    const auto at = [&](int corner) {
        return vec3(side[corner] & 255U, side[corner] >> 8U & 255U, side[corner] >> 16U);
    };
    return glm::mix(glm::mix(at(0), at(1), place.x), glm::mix(at(2), at(3), place.x), place.y);
}

}  // namespace shaderpack
