#include "renderer/mesh/biome_blend.h"

namespace shaderpack {
namespace {

/// The first of the three cells that five blocks about `middle` may touch, and the share of each.
std::pair<int, vec3> cells_about(int middle) {
    const float start = static_cast<float>(middle) + 1.5F;
    const int first = static_cast<int>(start) / 4;
    const float in_first = static_cast<float>(first + 1) * 4 - start;
    const float in_second = std::min(5 - in_first, 4.0F);
    return {first, vec3(in_first, in_second, 5 - in_first - in_second) / 5.0F};
}

}  // namespace

BiomeBlend::Slice& BiomeBlend::slice_at(int level) {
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

vec3 BiomeBlend::blend(const Slice& slice, int source, const ivec2& corner) const {
    const auto [x, along_x] = cells_about(corner.x);
    const auto [z, along_z] = cells_about(corner.y);
    vec3 sum(0);
    for (int row = 0; row < 3 && z + row < 6; ++row) {
        for (int column = 0; column < 3 && x + column < 6; ++column)
            sum += along_z[row] * along_x[column] *
                   colors_[slice.biomes[(z + row) * 6 + x + column]][source];
    }
    return sum;
}

std::array<vec3, 4> BiomeBlend::tints(Tint::Source source, const ivec3& cell,
                                      const std::array<vec3, 4>& points) {
    Slice& slice = slice_at(cell.y);
    const auto which = static_cast<int>(source);
    const auto tint_at = [&](const vec3& point) {
        if (slice.is_uniform) return colors_[slice.biomes[0]][which];
        const ivec2 corner(cell.x + (point.x > 0.5F ? 1 : 0), cell.z + (point.z > 0.5F ? 1 : 0));
        const int at = corner.y * 17 + corner.x;
        if (std::exchange(slice.sources[at], which + 1) != which + 1)
            slice.tints[at] = blend(slice, which, corner);
        return slice.tints[at];
    };
    return {tint_at(points[0]), tint_at(points[1]), tint_at(points[2]), tint_at(points[3])};
}

}  // namespace shaderpack
