#include "renderer/scene/landscape.h"

#include "renderer/scene/noise.h"

namespace shaderpack {
namespace {

/// About how many blocks inland a point is; negative in the bay.
float distance_inland(const vec2& point, int seed) {
    const float west = std::max(-point.x, 0.0F);
    const float axis = 14 + 9 * std::sin(west / 37) + 0.05F * west;
    const float half_width = 20 + 0.1F * west;
    const float far_shore = std::max(west - 620, 0.0F);
    const vec2 from_axis(std::max(point.x + 18, 0.0F) + far_shore, point.y - axis);
    const float wobble = fractal_noise(point.x / 30, point.y / 30, 3, seed) * (11 + 0.03F * west);
    return glm::length(from_axis) - half_width + wobble;
}

float natural_height(const vec2& point, float inland, int seed) {
    const float bumps = fractal_noise(point.x / 13, point.y / 13, 2, seed + 10);
    if (inland < 0) return sea_level + 0.4F + std::expm1(inland / 13) * (15 + 4 * bumps);

    const float hills = 0.55F + fractal_noise(point.x / 58, point.y / 58, 3, seed + 20);
    const float ridges =
        1 - std::abs(fractal_noise(point.x / 260, point.y / 260, 5, seed + 30)) * 2;
    const float remoteness = glm::smoothstep(130.0F, 480.0F, glm::length(point));
    return sea_level + 0.4F + std::min(inland * 0.22F, 3.0F) +
           glm::smoothstep(8.0F, 85.0F, inland) * (std::max(hills, 0.0F) * 30 + 2 * bumps) +
           glm::smoothstep(10.0F, 190.0F, inland) * remoteness * ridges * ridges * 115;
}

Surface surface_at(const vec2& point, float height, int seed) {
    const float patches = fractal_noise(point.x / 9, point.y / 9, 2, seed + 40);
    if (height < sea_level - 5) return patches > 0.2F ? Surface::Gravel : Surface::Sand;
    if (height < sea_level + 1.9F + patches) return Surface::Sand;
    if (height > 152 + 22 * patches) return Surface::Snow;
    return height > 120 + 22 * patches ? Surface::Stone : Surface::Grass;
}

}  // namespace

Ground ground_at(const Terrain& terrain, int x, int z) {
    if (terrain.kind != TerrainKind::Hills) return {sea_level + 1, Surface::Grass, 0};
    const vec2 point(x, z);
    const float inland = distance_inland(point, terrain.seed);
    float height = natural_height(point, inland, terrain.seed);
    float forest =
        saturate(0.5F + 0.9F * fractal_noise(point.x / 45, point.y / 45, 2, terrain.seed + 50));
    forest *= glm::smoothstep(7.0F, 16.0F, inland);
    for (const auto& [center, radius] : terrain.clearings) {
        const float distance = glm::distance(point, vec2(center.x, center.z));
        const float wildness = glm::smoothstep(radius, radius * 1.8F, distance);
        height = glm::mix(static_cast<float>(center.y) + 0.5F, height, wildness);
        if (wildness < 0.5F) forest = 0;
    }
    const Surface surface = surface_at(point, height, terrain.seed);
    return {static_cast<int>(height), surface, surface == Surface::Grass ? forest : 0};
}

}  // namespace shaderpack
