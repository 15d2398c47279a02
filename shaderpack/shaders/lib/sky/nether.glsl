// The Nether has no sky, only smoke in the biome's colour, lit from the lava below. See sky.glsl.

vec3 skyGlow(vec3 direction) {
    const vec3 EMBER = vec3(0.030, 0.012, 0.005);

    // Biomes differ in hue; their brightness is evened out.
    vec3 biome = srgbToLinear(fogColor);
    vec3 hue = biome / max(maxOf(biome), 1e-4);
    return (EMBER + 0.05 * mix(hue, vec3(luminance(hue)), 0.15)) * (1.0 - 0.35 * direction.y);
}

vec3 skyDetail(vec3 direction, vec3 stars) {
    return vec3(0.0);
}

vec3 keyIlluminance() {
    return vec3(0.0);
}
