#include "renderer/mesh/biome_blend.h"

namespace shaderpack {
namespace {

/// The first of the three cells that five blocks about `middle` may touch, and the share of each.
std::pair<int, vec3> cells_about(float middle) {
    const float start = glm::clamp(middle, 0.0F, 16.0F) + 1.5F;
    const int first = static_cast<int>(start) / 4;
    const float in_first = static_cast<float>(first + 1) * 4 - start;
    const float in_second = std::min(5 - in_first, 4.0F);
    return {first, vec3(in_first, in_second, 5 - in_first - in_second) / 5.0F};
}

}  // namespace

const BiomeBlend::Slice& BiomeBlend::slice_at(int level) {
    Slice& slice = slices_[level >> 2];
    if (std::exchange(slice.is_read, true)) return slice;
    for (int at = 0; at < 36; ++at) {
        ivec3 cell = origin_ + ivec3(at % 6 * 4 - 4, level, at / 6 * 4 - 4);
        if (!world_.contains(cell)) cell = glm::clamp(cell, origin_, origin_ + 15);
        slice.biomes[at] = world_.biome_id_at(cell);
        slice.is_uniform = slice.is_uniform && slice.biomes[at] == slice.biomes[0];
    }
    return slice;
}

std::array<vec3, 4> BiomeBlend::tints(Tint::Source source, const ivec3& cell,
                                      const std::array<vec3, 4>& points) {
    const Slice& slice = slice_at(cell.y);
    const auto color_at = [&](int x, int z) -> const vec3& {
        return colors_[slice.biomes[std::min(z, 5) * 6 + std::min(x, 5)]][static_cast<int>(source)];
    };
    std::array<vec3, 4> tints;
    tints.fill(slice.is_uniform ? color_at(0, 0) : vec3(0));
    for (int corner = 0; corner < 4 && !slice.is_uniform; ++corner) {
        const auto [x, along_x] = cells_about(static_cast<float>(cell.x) + points[corner].x);
        const auto [z, along_z] = cells_about(static_cast<float>(cell.z) + points[corner].z);
        for (int row = 0; row < 3; ++row) {
            tints[corner] += along_z[row] * (along_x.x * color_at(x, z + row) +
                                             along_x.y * color_at(x + 1, z + row) +
                                             along_x.z * color_at(x + 2, z + row));
        }
    }
    return tints;
}

}  // namespace shaderpack
