#include "renderer/scene/patterns.h"

#include "renderer/scene/noise.h"

namespace shaderpack::patterns {
namespace {

constexpr int side = 16;
constexpr int leaf_scattering = 190;

float speck(int x, int y, int seed) {
    return random_at(x, y, 7, seed);
}

/// Tiling noise with `across` by `down` features.
float blotch(int x, int y, int across, int down, int seed) {
    return noise_2d(static_cast<float>(x * across) / side, static_cast<float>(y * down) / side,
                    seed, across, down);
}

/// Picks one of six tones, as a pixel artist's small palette would. Darker tones lie deeper.
Texel tone(Shades shades, float level, float relief = 0.12F) {
    const float step = std::round(saturate(level) * 5) / 5;
    return {.color = glm::mix(hex_color(shades.dark), hex_color(shades.light), step),
            .height = 1 - relief * (1 - step),
            .smoothness = 0.08F + 0.14F * step,
            .softness = 24};
}

Texel plant(Shades shades, float level, bool covered) {
    Texel texel = tone(shades, level, 0);
    texel.alpha = covered ? 1 : 0;
    texel.smoothness = 0.35F;
    texel.softness = leaf_scattering;
    return texel;
}

int edge_distance(int x, int y) {
    return std::min(std::min(x, side - 1 - x), std::min(y, side - 1 - y));
}

}  // namespace

Painter grains(Shades shades, int seed) {
    return [=](int x, int y) {
        return tone(shades, 0.65F * speck(x, y, seed) + 0.45F * blotch(x, y, 8, 8, seed) - 0.05F,
                    0.08F);
    };
}

Painter rock(Shades shades, int seed) {
    return [=](int x, int y) {
        return tone(shades, 0.7F * blotch(x + y * 3, y, 4, 16, seed) +
                                0.3F * blotch(x, y, 4, 4, seed + 1) + 0.24F * speck(x, y, seed) -
                                0.12F);
    };
}

Painter cobbles(Shades shades, int cells, int seed) {
    return [=](int x, int y) {
        const vec2 point = (vec2(x, y) + 0.5F) * static_cast<float>(cells) / float{side};
        float nearest = 9;
        float second = 9;
        float shade = 0;
        for_each_cell(ivec3(-1, -1, 0), ivec3(1, 1, 0), [&](const ivec3& step) {
            const ivec2 cell = ivec2(point) + ivec2(step);
            const ivec2 id = (cell + cells) % cells;
            const vec2 jitter(speck(id.x, id.y, seed), speck(id.x, id.y, seed + 1));
            const vec2 offset = point - (vec2(cell) + 0.15F + 0.7F * jitter);
            const float distance = glm::length(offset);
            second = std::min(second, std::max(distance, nearest));
            if (distance >= nearest) return;
            nearest = distance;
            shade = 0.45F + 0.4F * speck(id.x, id.y, seed + 2) - 0.3F * (offset.x + offset.y);
        });
        const bool is_gap = second - nearest < 0.14F;
        return tone(shades, (is_gap ? 0.05F : shade) + 0.2F * speck(x, y, seed) - 0.1F, 0.3F);
    };
}

Painter bricks(Shades shades, std::uint32_t mortar, int width, int height) {
    return [=](int x, int y) {
        const int row = y / height;
        const int along = (x + row % 2 * width / 2) % side;
        if (y % height == height - 1 || along % width == width - 1) {
            return Texel{.color = hex_color(mortar) * (0.9F + 0.15F * speck(x, y, 1)),
                         .height = 0.75F,
                         .softness = 50};
        }
        const float lit_edge = y % height == 0 || along % width == 0 ? 0.25F : 0;
        return tone(shades,
                    0.35F * speck(along / width, row, 2) + 0.4F * blotch(x, y, 8, 16, 3) + lit_edge,
                    0.06F);
    };
}

Painter planks(Shades shades) {
    return [=](int x, int y) {
        const int board = y / 4;
        const bool is_joint = x == (board * 7 + 3) % side;
        const float grain = 0.45F + 0.45F * blotch(x + y * 5, y, 2, 16, 4) + 0.1F * speck(x, y, 4);
        Texel texel = tone(shades, y % 4 == 3 ? 0.2F * speck(x, y, 5) : grain - 0.35F * is_joint);
        texel.smoothness *= 1.9F;
        return texel;
    };
}

Painter bark(Shades shades) {
    return [=](int x, int y) {
        return tone(shades, 0.9F * blotch(x, y + x * 5, 16, 2, 6) + 0.25F * speck(x, y, 6) - 0.05F,
                    0.2F);
    };
}

Painter birch_bark() {
    return [](int x, int y) {
        const bool is_scar = blotch(x + y * 7, y, 4, 16, 8) > 0.78F;
        return tone(is_scar ? Shades{0x2E2B26, 0x5A554A} : Shades{0xC6C4B8, 0xF0EFE8},
                    speck(x, y, 8), 0.05F);
    };
}

Painter tree_rings(Shades wood, Shades bark_shades) {
    return [=](int x, int y) {
        const int ring = edge_distance(x, y);
        const float level = (ring % 2 == 0 ? 0.35F : 0.75F) + 0.2F * speck(x, y, 9);
        return tone(ring == 0 ? bark_shades : wood, level);
    };
}

Painter plate(Shades shades) {
    return [=](int x, int y) {
        const bool is_edge = edge_distance(x, y) == 0;
        const float bevel = x == side - 1 || y == side - 1 ? 0.05F : 0.95F;
        const float sheen = 0.45F + 0.35F * blotch(x + y, y, 4, 2, 10);
        Texel texel = tone(shades, is_edge ? bevel : sheen, 0);
        texel.height = is_edge ? 0.92F : 1;
        texel.softness = 0;
        return texel;
    };
}

Painter cloth(Shades shades) {
    return [=](int x, int y) {
        Texel texel = tone(shades, ((x / 2 + y) % 2 == 0 ? 0.2F : 0.5F) + 0.5F * speck(x, y, 11));
        texel.smoothness = 0.02F;
        texel.softness = 64;
        return texel;
    };
}

Painter ripples(Shades shades, float alpha) {
    return [=](int x, int y) {
        const float wave = 0.6F * blotch(x + y * 2, y, 4, 8, 12) + 0.4F * blotch(x, y, 4, 4, 13);
        Texel texel = tone(shades, wave * wave * 1.7F, 0);
        texel.alpha = alpha;
        texel.softness = 0;
        return texel;
    };
}

Painter glass(std::uint32_t color, float alpha) {
    return [=](int x, int y) {
        const bool is_frame = edge_distance(x, y) == 0;
        const bool is_glint = (x + y == 6 && x > 1 && y > 1) || (x + y == 25 && x > 11 && y > 11);
        const float solid_part = alpha == 0 ? 1 : alpha + 0.22F;
        return Texel{.color = hex_color(color) * (is_frame ? 0.85F + 0.15F * speck(x, y, 14) : 1),
                     .alpha = is_frame || is_glint ? solid_part : alpha,
                     .smoothness = 0.92F};
    };
}

Painter books() {
    return [shelf = planks({0x6B5330, 0xBC9862})](int x, int y) {
        constexpr std::uint32_t covers[] = {0x9C2F2A, 0x2F5597, 0x3F7A3A, 0xB8923A, 0x6A3D7A};
        if (y % 8 == 0 || y % 8 == 7 || x == 0 || x == side - 1) return shelf(x, y);
        const float book = speck((x + 1) / 2, y / 8, 15);
        if (y % 8 <= static_cast<int>(book * 30) % 3) return Texel{hex_color(0x2A1E10), 1, 0.5F};
        const float shade = (x % 2 == 0 ? 0.75F : 1) + (y % 8 == 4 ? 0.3F : 0);
        return Texel{hex_color(covers[static_cast<int>(book * 5)]) * shade, 1, 0.85F};
    };
}

Painter leaves(Shades shades, int seed) {
    return [=](int x, int y) {
        const float level = 0.55F * blotch(x, y, 8, 8, seed) + 0.45F * speck(x, y, seed);
        return plant(shades, (level - 0.35F) * 2, level > 0.38F);
    };
}

Painter fringe(Shades shades) {
    return [=, top = grains(shades, 16)](int x, int y) {
        Texel texel = top(x, y);
        texel.alpha = y < 2 + static_cast<int>(speck(x, 0, 17) * 3) ? 1 : 0;
        return texel;
    };
}

Painter blades(Shades shades, int tallest, int seed) {
    return [=](int x, int y) {
        const int up = side - 1 - y;
        for (int root = 2; root < side - 1; root += 1 + root % 2) {
            const float length = static_cast<float>(tallest) * (0.4F + 0.6F * speck(root, 0, seed));
            const float along = static_cast<float>(up) / length;
            const float lean = static_cast<float>(root - 8) * 0.3F + 4 * speck(root, 1, seed) - 2;
            if (along < 1 && x == root + std::lround(lean * along * along)) {
                return plant(shades, 0.15F + 0.55F * along + 0.3F * speck(root, 2, seed), true);
            }
        }
        return plant(shades, 0.5F, false);
    };
}

Painter frond(Shades shades) {
    return [=](int x, int y) {
        const int stem = 7 + (y / 4) % 2;
        const int out = std::abs(x - stem);
        const bool on_leaf = out < 6 && (y + out + (x < stem ? 4 : 0)) % 8 < 3;
        return plant(shades, 0.12F * static_cast<float>(out) + 0.4F * speck(x, y, 18),
                     out == 0 || on_leaf);
    };
}

Painter flower(std::uint32_t petals, std::uint32_t heart) {
    return [=](int x, int y) {
        const float from_heart = glm::length(vec2(x - 7, y - 6));
        const bool on_stem = (x == 7 && y > 6) || (y > 10 && y < 14 && std::abs(x - 7) == 14 - y);
        Texel texel = plant({0x2F5E1C, 0x5A9A34}, speck(x, y, 19), on_stem || from_heart < 2.4F);
        if (from_heart < 2.4F) {
            texel.color =
                hex_color(from_heart == 0 ? heart : petals) * (1 - 0.2F * speck(x, y, 20));
        }
        return texel;
    };
}

Painter disc(Shades shades) {
    return [=](int x, int y) {
        const vec2 offset = vec2(x, y) - 7.5F;
        const bool in_notch = offset.y > 0 && std::abs(offset.x) < offset.y * 0.25F;
        return plant(shades, speck(x, y, 21), glm::length(offset) < 7 && !in_notch);
    };
}

Painter torch(Shades flame) {
    return [=](int x, int y) {
        const bool is_flame = y < 8;
        Texel texel = is_flame ? tone(flame, y == 7 ? 1 : 0.3F * static_cast<float>(x - 6), 0)
                               : tone({0x4A3820, 0x8F7040}, x == 7 ? 0.9F : speck(x, y, 22), 0);
        texel.alpha = (x == 7 || x == 8) && y >= 6 ? 1 : 0;
        texel.emission = is_flame ? 1 : 0;
        return texel;
    };
}

// In the game's layout: the body's side at (0, 2), 6x7, and its lid below that.
Painter lantern() {
    return [](int x, int y) {
        const bool is_light = x > 0 && x < 5 && y > 2 && y < 8;
        Texel texel =
            is_light ? tone({0xF08A24, 0xFFF0B0}, 1.1F - glm::length(vec2(x - 2.5, y - 5.5)) / 3)
                     : tone({0x2C303C, 0x4E566A}, speck(x, y, 23), 0);
        texel.emission = is_light ? 1 : 0;
        return texel;
    };
}

Painter finish(Painter base, float smoothness, int f0) {
    return [=, base = std::move(base)](int x, int y) {
        Texel texel = base(x, y);
        texel.smoothness = smoothness - (1 - texel.height) * 0.8F;
        texel.f0 = f0;
        texel.softness = 0;
        return texel;
    };
}

Painter glowing(Painter base, float threshold) {
    return [=, base = std::move(base)](int x, int y) {
        Texel texel = base(x, y);
        const float brightness = std::max(texel.color.r, std::max(texel.color.g, texel.color.b));
        texel.emission = saturate((brightness - threshold) / (1 - threshold));
        return texel;
    };
}

Painter spotted(Painter base, Painter spots, float share, int seed) {
    return [=, base = std::move(base), spots = std::move(spots)](int x, int y) {
        const bool in_spot =
            edge_distance(x, y) > 0 && blotch(x, y, 8, 8, seed) > 0.82F - 0.65F * share;
        return in_spot ? spots(x, y) : base(x, y);
    };
}

Painter layered(Painter base, Painter top) {
    return [base = std::move(base), top = std::move(top)](int x, int y) {
        const Texel texel = top(x, y);
        return texel.alpha > 0 ? texel : base(x, y);
    };
}

}  // namespace shaderpack::patterns
