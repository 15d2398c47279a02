#include "renderer/scene/effect_textures.h"

#include "renderer/scene/noise.h"

namespace shaderpack {
namespace {

MaterialImages paint(int width, int height, const std::function<vec4(int, int)>& color_at) {
    Image image(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) image.at(x, y) = to_rgba(color_at(x, y));
    }
    return {std::move(image)};
}

/// A soft glow around the middle of a 32-texel square. The sky adds it, so black is clear.
float halo(const vec2& offset) {
    const float fade = saturate(1 - glm::length(offset) / 16);
    return fade * fade;
}

float square_distance(const vec2& offset) {
    return std::max(std::abs(offset.x), std::abs(offset.y));
}

vec4 sun(int x, int y) {
    const vec2 offset = vec2(x, y) - 15.5F;
    if (square_distance(offset) < 3) return {1, 1, 0.85F, 1};
    if (square_distance(offset) < 4) return {1, 0.96F, 0.6F, 1};
    return {vec3(0.62F, 0.5F, 0.2F) * halo(offset), 1};
}

/// Eight phases in two rows, starting at full.
vec4 moon_phases(int x, int y) {
    const int phase = x / 32 + y / 32 * 4;
    const vec2 offset = vec2(31 - x % 32, y % 32) - 15.5F;
    const auto waned = static_cast<float>(phase * 2);
    const float fullness = std::abs(waned - 8) / 8;
    if (square_distance(offset) > 4)
        return {vec3(0.14F, 0.17F, 0.28F) * halo(offset) * fullness, 1};
    const bool is_lit = offset.x + 4 < 8 - waned || offset.x + 4 > 16 - waned;
    const float craters = noise_2d(offset.x / 1.6F, offset.y / 1.6F, 3) > 0.62F ? 0.72F : 1;
    return {vec3(0.85F, 0.88F, 0.96F) * craters * (is_lit ? 1 : 0.12F), 1};
}

vec4 clouds(int x, int y) {
    const vec2 point(x, y);
    const float density = 0.6F * noise_2d(point.x / 4, point.y / 4, 1, 64, 64) +
                          0.25F * noise_2d(point.x / 2, point.y / 2, 2, 128, 128) +
                          0.15F * noise_2d(point.x / 16, point.y / 16, 3, 16, 16);
    return {1, 1, 1, density > 0.59F ? 1 : 0};
}

vec4 rain(int x, int y) {
    const int along = y + static_cast<int>(random_at(x, 0, 0, 4) * 256);
    const bool in_drop = along % 16 < 11 && random_at(x, along / 16 % 16, 0, 5) < 0.07F;
    return {0.3F, 0.45F, 0.85F, in_drop ? 0.35F + static_cast<float>(along % 16) / 24 : 0};
}

vec4 snow(int x, int y) {
    return {1, 1, 1, random_at(x / 2, y / 2, 0, 6) < 0.012F ? 1 : 0};
}

vec4 end_sky(int x, int y) {
    return {vec3(0.5F, 0.38F, 0.66F) * (0.45F + 0.6F * random_at(x, y, 0, 7)), 1};
}

vec4 glint_streaks(int x, int y) {
    const float streak = noise_2d(static_cast<float>(x) / 4, static_cast<float>(y) / 32, 8, 16, 2);
    return {vec3(0.5F, 0.25F, 0.8F) * (0.3F + streak * streak), 1};
}

vec4 beacon_beam(int x, int y) {
    return {vec3(0.8F + 0.2F * random_at(x, y / 4, 0, 9)), 1};
}

vec4 flame(int x, int y) {
    const float distance =
        glm::length((vec2(x, y) - vec2(3.5F, 5)) * vec2(1.6F, y < 5 ? 0.7F : 1.2F));
    return {glm::mix(vec3(1, 0.95F, 0.6F), vec3(1, 0.4F, 0.05F), distance / 3),
            distance < 3 ? 1 : 0};
}

/// Cracks that reach further from the middle at each stage from 0 to 9.
vec4 cracks(int x, int y, int stage) {
    const vec2 point(x, y);
    const bool on_line = std::abs(noise_2d(point.x / 4, point.y / 4, 10) - 0.5F) < 0.07F;
    const bool reached = glm::length(point - 7.5F) < static_cast<float>(stage + 3);
    return {vec3(0.24F), on_line && reached ? 1 : 0};
}

vec4 blob_shadow(int x, int y) {
    return {0, 0, 0, glm::length(vec2(x, y) - 31.5F) < 31 ? 1 : 0};
}

vec4 energy_swirl(int x, int y) {
    const float field = noise_2d(static_cast<float>(x) / 8, static_cast<float>(y) / 4, 11, 8, 16);
    return {0.35F, 0.6F, 1, std::abs(field - 0.5F) < 0.12F ? 1 : 0};
}

/// Each texel goes once the dragon is as far gone as its alpha.
vec4 dissolving(int x, int y) {
    return {0, 0, 0, 0.1F + 0.9F * random_at(x / 2, y / 2, 0, 12)};
}

vec4 end_portal(int x, int y) {
    return {vec3(random_at(x, y, 0, 13) < 0.04F ? 1 : 0.15F), 1};
}

vec4 force_field(int x, int y) {
    return {1, 1, 1, (x + y) % 16 < 3 ? 0.6F : 0};
}

/// One word, and under it a row of white for backgrounds.
vec4 lettering(int x, int y) {
    // clang-format off
    constexpr std::string_view rows[] = {"#..#.###.###.###",
                                         "##.#.#.#.###.#..",
                                         "#.##.###.#.#.##.",
                                         "#..#.#.#.#.#.#..",
                                         "#..#.#.#.#.#.###",
                                         "................",
                                         "################",
                                         "################"};
    // clang-format on
    return {1, 1, 1, rows[y][x] == '#' ? 1 : 0};
}

}  // namespace

MaterialImages paint_effect_texture(std::string_view name) {
    if (name == "environment/sun") return paint(32, 32, sun);
    if (name == "environment/moon_phases") return paint(128, 64, moon_phases);
    if (name == "environment/clouds") return paint(256, 256, clouds);
    if (name == "environment/rain") return paint(64, 256, rain);
    if (name == "environment/snow") return paint(64, 256, snow);
    if (name == "environment/end_sky") return paint(128, 128, end_sky);
    if (name == "misc/enchanted_glint_entity") return paint(64, 64, glint_streaks);
    if (name == "entity/beacon_beam") return paint(16, 16, beacon_beam);
    if (name == "misc/shadow") return paint(64, 64, blob_shadow);
    if (name == "misc/forcefield") return paint(16, 16, force_field);
    if (name == "entity/end_portal") return paint(128, 128, end_portal);
    if (name == "effect/swirl") return paint(64, 64, energy_swirl);
    if (name == "effect/dissolving") return paint(64, 64, dissolving);
    if (name == "effect/lettering") return paint(16, 8, lettering);
    if (name == "particle/flame") return paint(8, 8, flame);
    if (name.starts_with("block/destroy_stage_")) {
        return paint(16, 16, [&](int x, int y) { return cracks(x, y, name.back() - '0'); });
    }
    return {};
}

}  // namespace shaderpack
