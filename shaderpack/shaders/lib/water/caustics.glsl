// The net of light that waves throw on what lies under them.

#if !defined WATER_CAUSTICS_GLSL
#define WATER_CAUSTICS_GLSL

#include "/lib/light/key_direction.glsl"
#include "/lib/surface/brdf.glsl"
#include "/lib/water/waves.glsl"

// How much the waves at `entry` concentrate light at `depth` below them. It averages about 1.
float waveCaustics(vec2 entry, float depth, float footprint) {
    // Light gathers into a net of thin lines. They are drawn along the contours of two waves, so
    // that they move with the surface; the true ones would need many rays for each pixel.
    const float LINE_WIDTH = 0.16;
    const float MEAN = 0.335;
    const float FOCAL_DEPTH = 1.0;

    float contrast =
        ramp(0.0, FOCAL_DEPTH, depth) * exp(-0.04 * depth) * resolvedWaves(6.0 * footprint).y;
    if (contrast * waveStrength() <= 0.0) return 1.0;

    Wave longer = travellingWave(1, entry);
    Wave shorter = travellingWave(2, 0.55 * entry + 3.0 * longer.slope);
    vec2 heights = vec2(longer.height + shorter.height, shorter.height - 0.25 * longer.height) *
                   WAVE_NUMBERS.yz / (WAVE_STEEPNESS.yz * waveStrength());
    vec2 lines = 1.0 / (1.0 + heights * heights / square(LINE_WIDTH));
    return mix(1.0, (0.12 + 0.25 * (lines.x + lines.y) + 0.5 * lines.x * lines.y) / MEAN, contrast);
}

// The same for the water itself, where the broadest of those lines show as shafts along the light.
float waveShafts(vec3 world) {
    vec3 light = -refract(-keyDirection(), UP, 1.0 / WATER_INDEX);
    vec2 entry = world.xz + light.xz * (SEA_LEVEL - world.y) / max(light.y, 0.5);
    vec2 drift = frameTimeCounter * vec2(0.32, -0.213);
    float focus = latticeNoise(entry * 0.3 + drift.x).r * latticeNoise(entry * 0.55 + drift.y).g;
    return mix(1.0, min(0.15 + 30.0 * focus * square(focus), 3.5), min(waveStrength(), 1.0));
}

#endif
