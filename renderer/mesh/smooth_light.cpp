#include "renderer/mesh/smooth_light.h"

#include <bit>

namespace shaderpack {
namespace {

constexpr std::int32_t both_levels = 0xFFFF;

/// A sample for each corner of a side. This is the mesher's innermost loop, and working on all four
/// at once leaves it no branches.
using Lanes [[gnu::vector_size(16)]] = std::int32_t;

/// A solid cell has no light of its own, and takes that of the dimmest other.
Lanes average_of(Lanes a, Lanes b, Lanes c, Lanes d) {
    const auto least = [](Lanes one, Lanes other) { return one < other ? one : other; };
    // Taking 1 away makes 0 the largest.
    const auto rank = [](Lanes sample) { return ((sample & both_levels) - 1) & both_levels; };
    const Lanes dimmest =
        (least(least(rank(a), rank(b)), least(rank(c), rank(d))) + 1) & both_levels;
    const auto share = [&](Lanes sample) {
        const Lanes levels = sample & both_levels;
        return (levels == 0 ? dimmest : levels) * 4 + (sample & std::int32_t{light_bits::shades});
    };
    return share(a) + share(b) + share(c) + share(d);
}

}  // namespace

inline std::int32_t SmoothLight::sample(int index) const {
    const Light light = around_.light[index];
    return static_cast<std::int32_t>(bits_[around_.blocks[index]]) | light.block | light.sky << 8;
}

SideLight SmoothLight::side(int index, Face face, bool ahead) const {
    constexpr std::int32_t opaque = light_bits::opaque;
    const int along = Surroundings::steps[face >= West ? South : East];
    const int across = Surroundings::steps[face <= Up ? South : Up];
    const int front = ahead ? index + Surroundings::steps[face] : index;
    std::int32_t middle = sample(front);
    if ((middle & opaque) != 0) middle = (middle & ~both_levels) | (sample(index) & both_levels);
    const int before = front - across, after = front + across;
    const std::int32_t left = sample(front - along), right = sample(front + along);
    const std::int32_t below = sample(before), above = sample(after);
    const Lanes first = {left, right, left, right};
    const Lanes second = {below, below, above, above};
    const Lanes diagonal = {sample(before - along), sample(before + along), sample(after - along),
                            sample(after + along)};
    // Two solid cells shut off the one between them.
    return std::bit_cast<SideLight>(average_of(Lanes{} + middle, first, second,
                                               (first & second & opaque) != 0 ? first : diagonal));
}

CornerLight SmoothLight::flat(int index, int source) const {
    const std::uint32_t own = bits_[around_.blocks[index]];
    const Light light = around_.light[source];
    return (std::max<std::uint32_t>(own >> light_bits::emission_shift, light.block) |
            light.sky << 8U | (own & light_bits::full_bright)) *
           16;
}

vec3 light_between(const SideLight& side, const vec2& place) {
    const auto at = [&](int corner) {
        return vec3(side[corner] & 255U, side[corner] >> 8U & 255U, side[corner] >> 16U);
    };
    return glm::mix(glm::mix(at(0), at(1), place.x), glm::mix(at(2), at(3), place.x), place.y);
}

}  // namespace shaderpack
