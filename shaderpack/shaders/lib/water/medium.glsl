// Water as a volume. `tint` is the biome's colour for it, in sRGB.

#if !defined WATER_MEDIUM_GLSL
#define WATER_MEDIUM_GLSL

#include "/lib/surface/brdf.glsl"

const vec3 DEFAULT_WATER_TINT = vec3(0.247, 0.463, 0.894);

// Per block. Absorption follows that of pure water (Pope and Fry 1997), but takes less red, as
// a diver's eye makes up for some of its loss.
const vec3 WATER_ABSORPTION = vec3(0.15, 0.06, 0.034);
const vec3 WATER_SCATTERING = vec3(0.002, 0.0068, 0.0145);

// Silt is far larger than a wavelength, so it turns light of every colour alike, and only a little.
// That makes a glow in the sun's own colour around it, and takes nothing from the beam.
const float SILT_SCATTERING = 0.012;
const float SILT_ANISOTROPY = 0.82;

vec3 waterExtinction(vec3 tint) {
    // A biome absorbs more of whatever its colour has less of than the default's.
    vec3 hue = max(tint, 0.05) / max(maxOf(tint), 0.05);
    vec3 stain = DEFAULT_WATER_TINT / maxOf(DEFAULT_WATER_TINT) / hue;
    return (WATER_ABSORPTION * clamp(stain, 0.75, 2.5) + WATER_SCATTERING) / percent(WATER_CLARITY);
}

vec3 waterTransmittance(vec3 tint, float pathLength) {
    return exp(-waterExtinction(tint) * pathLength);
}

// The way down to `depth` for light that meets the surface at `cosine` to the vertical.
float refractedPath(float depth, float cosine) {
    return depth * inversesqrt(1.0 - (1.0 - square(cosine)) / square(WATER_INDEX));
}

// Light scattered towards the eye along a ray that starts at `depth` and gains `descent` blocks of
// depth for each one of its length. `surfaceLight` is what a block just below the surface scatters;
// it decays with depth, and the result decays again on its way back, so the integral is exact.
vec3 waterMurk(vec3 tint, vec3 surfaceLight, float depth, float descent, float pathLength) {
    vec3 extinction = waterExtinction(tint);
    float endDepth = max(depth + descent * pathLength, 0.0);
    vec3 atStart = extinction * depth;
    vec3 atEnd = extinction * (endDepth + pathLength);
    vec3 change = abs(atEnd - atStart);
    vec3 mean = exp(-min(atStart, atEnd)) *
                vec3(meanOfDecay(change.r), meanOfDecay(change.g), meanOfDecay(change.b));
    return surfaceLight / percent(WATER_CLARITY) * pathLength * mean;
}

#endif
