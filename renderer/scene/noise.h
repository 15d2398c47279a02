#pragma once

#include <cmath>
#include <cstdint>

namespace shaderpack {

/// A number in [0, 1) that depends only on the arguments, on every platform.
inline float random_at(int x, int y, int z, int seed) {
    auto bits = static_cast<std::uint32_t>(x) * 0x8DA6B343U;
    bits ^= static_cast<std::uint32_t>(y) * 0xD8163841U;
    bits ^= static_cast<std::uint32_t>(z) * 0xCB1AB31FU;
    bits += static_cast<std::uint32_t>(seed) * 0x9E3779B9U;
    bits = (bits ^ (bits >> 16U)) * 0x7FEB352DU;
    bits = (bits ^ (bits >> 15U)) * 0x846CA68BU;
    return static_cast<float>((bits ^ (bits >> 16U)) >> 8U) / 0x1p24F;
}

/// Value noise in [0, 1) with features one unit apart. It repeats every `period` units on each
/// axis; the periods are powers of two.
inline float noise_2d(float x, float y, int seed, int period_x = 1 << 20, int period_y = 1 << 20) {
    const auto ease = [](float t) { return t * t * (3 - 2 * t); };
    const float left = std::floor(x);
    const float top = std::floor(y);
    const auto corner = [&](int dx, int dy) {
        return random_at((static_cast<int>(left) + dx) & (period_x - 1),
                         (static_cast<int>(top) + dy) & (period_y - 1), 0, seed);
    };
    const auto row = [&](int dy) {
        return corner(0, dy) + (corner(1, dy) - corner(0, dy)) * ease(x - left);
    };
    return row(0) + (row(1) - row(0)) * ease(y - top);
}

inline float noise_3d(float x, float y, float z, int seed) {
    const float floor = std::floor(y);
    const int layer = seed * 131 + static_cast<int>(floor);
    const float below = noise_2d(x, z, layer);
    return below + (noise_2d(x, z, layer + 1) - below) * (y - floor);
}

/// Octaves of `noise_2d`, from -1 to 1. Each is turned against the last, to hide the lattice.
inline float fractal_noise(float x, float y, int octaves, int seed) {
    float sum = 0;
    float weight = 0.5F;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += (noise_2d(x, y, seed + octave) * 2 - 1) * weight;
        const float turned = 1.6F * x + 1.2F * y;
        y = 1.6F * y - 1.2F * x;
        x = turned;
        weight /= 2;
    }
    return sum;
}

}  // namespace shaderpack
