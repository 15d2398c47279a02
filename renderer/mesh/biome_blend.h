#pragma once

#include "renderer/assets/game_data.h"
#include "renderer/world/world.h"

namespace shaderpack {

/// The biomes' tints in one section, each blended over five columns by five, as the game's default
/// setting does.
class BiomeBlend {
public:
    /// `colors` is by BiomeId.
    BiomeBlend(const World& world, const ivec3& section, const std::vector<BiomeColors>& colors)
        : world_(world), origin_(section * 16), colors_(colors) {}

    /// At each corner of a quad of the block at `cell`, which is from the section's corner.
    std::array<vec3, 4> tints(Tint::Source source, const ivec3& cell,
                              const std::array<vec3, 4>& points);

private:
    /// The cells of 4x4x4 blocks at one height, with one more all round.
    struct Slice {
        bool is_read = false;
        bool is_uniform = true;
        std::array<BiomeId, 36> biomes;
        /// At the corners of its blocks, as they are asked for. Each is for `sources`, less 1.
        std::array<vec3, 17 * 17> tints;
        std::array<std::uint8_t, 17 * 17> sources{};
    };

    Slice& slice_at(int level);
    vec3 blend(const Slice& slice, int source, const ivec2& corner) const;

    const World& world_;
    ivec3 origin_;
    const std::vector<BiomeColors>& colors_;
    std::array<Slice, 4> slices_;
};

}  // namespace shaderpack
