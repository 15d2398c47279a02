// The Nether has no sky, only smoke in the biome's colour, lit from the lava below. See sky.glsl.

#include "/lib/core/noise.glsl"

const float LAVA_SEA_LEVEL = 31.0;
const vec3 LAVA_GLOW = vec3(1.0, 0.27, 0.045);

// Biomes differ in hue; their brightness is evened out.
vec3 biomeSmoke() {
    vec3 biome = srgbToLinear(fogColor);
    vec3 hue = biome / max(maxOf(biome), 1e-4);
    return mix(hue, vec3(luminance(hue)), 0.1) * 0.042 / (0.6 + luminance(hue));
}

vec3 skyGlow(vec3 direction) {
    return biomeSmoke() + vec3(1.0, 0.36, 0.08) * 0.024 * square(1.0 - 0.8 * direction.y);
}

// What drifting smoke gives off at a point of the world. The lava sea lights it from below.
vec3 netherSmoke(vec3 world) {
    float rise = frameTimeCounter * float(noiseTextureResolution) / 3600.0;
    float smoke = square(valueNoise(world * vec3(0.07, 0.045, 0.07) - rise * UP));
    float nearLava = exp(-max(world.y - LAVA_SEA_LEVEL, 0.0) / 13.0);
    return (0.1 + 2.4 * smoke) * (0.04 * biomeSmoke() + 0.03 * LAVA_GLOW * nearLava);
}

vec3 skyDetail(vec3 direction, vec3 stars) {
    return vec3(0.0);
}

vec3 keyIlluminance() {
    return vec3(0.0);
}
