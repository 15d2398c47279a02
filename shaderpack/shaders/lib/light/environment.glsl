// Light from the whole sky, read from the maps that the prepare passes make. skyCapture is the sky,
// in octahedral form. environmentTiles is a row of square tiles: that map blurred for roughness
// 1/4, 2/4, 3/4 and 1, then a tile of values that hold for the whole frame.

#if !defined LIGHT_ENVIRONMENT_GLSL
#define LIGHT_ENVIRONMENT_GLSL

#include "/lib/core/packing.glsl"

const int ENVIRONMENT_TILE_SIZE = 24;
const int ENVIRONMENT_LEVELS = 4;

// The rows of the last tile.
const int KEY_ILLUMINANCE_ROW = 0;
const int SKY_SUMMARY_ROW = 1;
const int GROUND_BOUNCE_ROW = 2;

vec4 frameValue(int row) {
    return texelFetch(environmentTiles, ivec2(ENVIRONMENT_LEVELS * ENVIRONMENT_TILE_SIZE, row), 0);
}

// keyIlluminance(), worked out once a frame.
vec3 keyLight() {
    return frameValue(KEY_ILLUMINANCE_ROW).rgb;
}

// How much of the sky's light comes from one direction: 0 for an even sphere, 1 for a single spot.
float skyKeyFraction() {
    return frameValue(KEY_ILLUMINANCE_ROW).a;
}

// The mean radiance of the upper half of the sky, weighted as it falls on level ground.
vec3 skyAmbient() {
    return frameValue(SKY_SUMMARY_ROW).rgb;
}

// The share of the key light that level water lets in.
float keyEnteringWater() {
    return frameValue(SKY_SUMMARY_ROW).a;
}

// The colour of the light that level ground sends back up, with a luminance of 1.
vec3 groundBounceTint() {
    return frameValue(GROUND_BOUNCE_ROW).rgb;
}

// Radiance, and the transmittance of the clouds.
vec4 skyMap(vec3 direction) {
    return textureLod(skyCapture, encodeOctahedral(direction), 0.0);
}

// A tile's outer texel centres lie on the map's edge, so filtering never reads the next tile.
vec3 blurredSky(vec3 direction, float level) {
    const float SIZE = float(ENVIRONMENT_TILE_SIZE);
    vec2 texel = encodeOctahedral(direction) * (SIZE - 1.0) + 0.5 + vec2((level - 1.0) * SIZE, 0.0);
    vec2 bufferSize = vec2(SIZE * float(ENVIRONMENT_LEVELS) + 1.0, SIZE);
    return textureLod(environmentTiles, texel / bufferSize, 0.0).rgb;
}

// Irradiance over pi. At roughness 1 the GGX filter is exactly the cosine lobe.
vec3 skyIrradiance(vec3 normal) {
    return blurredSky(normal, float(ENVIRONMENT_LEVELS));
}

// The first factor of the split sum (Karis 2013). It leaves out the sun, which is lit directly.
vec3 skyReflection(vec3 normal, vec3 view, float roughness) {
    // A rough lobe leans towards the normal: Lagarde and de Rousiers 2014, "Moving Frostbite to
    // PBR".
    vec3 direction = normalize(mix(reflect(-view, normal), normal, square(square(roughness))));
    float level = roughness * float(ENVIRONMENT_LEVELS);
    float lower = min(floor(level), float(ENVIRONMENT_LEVELS - 1));
    vec3 sharper = lower < 1.0 ? skyMap(direction).rgb : blurredSky(direction, lower);
    return mix(sharper, blurredSky(direction, lower + 1.0), level - lower);
}

// Where no shadow is known, only full sky light is taken to mean a clear view of the key light.
float openToSky(float skyLight) {
#if defined HAS_ATMOSPHERE
    return smoothstep(0.8, 0.97, skyLight);
#else
    return 1.0;
#endif
}

// How much of the sky a point sees, from the game's sky light.
float skyExposure(float skyLight) {
#if defined HAS_ATMOSPHERE
    return square(skyLight) * mix(0.35, 1.0, square(skyLight));
#else
    return 1.0;  // The game has no sky light here, and a studio should not depend on it.
#endif
}

// The same from the eye, changing slowly.
float eyeSkyLight() {
#if defined HAS_ATMOSPHERE
    return eyeDaylight;
#else
    return 1.0;
#endif
}

#endif
