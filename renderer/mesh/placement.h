#pragma once

#include "compiler/game/block_facts.h"
#include "renderer/scene/math.h"

/// What the game draws from a block's place, so that the same world looks the same to everyone.
namespace shaderpack {

inline std::int64_t position_seed(const ivec3& cell) {
    // Unsigned, so that it wraps as Java's numbers do.
    const auto x = static_cast<std::int32_t>(static_cast<std::uint32_t>(cell.x) * 3129871U);
    const auto mixed = static_cast<std::uint64_t>(x ^ std::int64_t{cell.z} * 116129781 ^ cell.y);
    return static_cast<std::int64_t>(mixed * mixed * 42317861 + mixed * 11) >> 16;
}

/// The sequence of `java.util.Random`.
class JavaRandom {
public:
    explicit JavaRandom(std::int64_t seed)
        : state_(static_cast<std::uint64_t>(seed) ^ multiplier) {}

    /// Java draws again, less than once in a million times, to be fair to every number.
    std::int64_t below(std::int64_t bound) {
        const std::int64_t bits = static_cast<std::uint32_t>(next()) >> 1U;
        return (bound & (bound - 1)) == 0 ? bound * bits >> 31 : bits % bound;
    }
    std::int64_t next_long() {
        const std::uint64_t high = static_cast<std::uint64_t>(next()) << 32U;
        return static_cast<std::int64_t>(high + next());
    }

private:
    static constexpr std::uint64_t multiplier = 0x5DEECE66D;

    std::int32_t next() {
        state_ = state_ * multiplier + 11;
        return static_cast<std::int32_t>(state_ >> 16U);
    }

    std::uint64_t state_;
};

inline vec3 plant_offset(const ivec3& cell, const BlockFacts& facts) {
    const std::int64_t seed = position_seed({cell.x, 0, cell.z});
    const vec3 share = vec3(seed & 15, seed >> 4 & 15, seed >> 8 & 15) / 15.0F;
    const vec3 aside = glm::clamp((share - 0.5F) / 2.0F, -facts.sway, facts.sway);
    return {aside.x, (share.y - 1) * facts.sink, aside.z};
}

}  // namespace shaderpack
