// Light from blocks, and from what the player holds.

#if !defined LIGHT_LOCAL_LIGHTS_GLSL
#define LIGHT_LOCAL_LIGHTS_GLSL

const float HELD_SPOT_INNER_COSINE = 0.95;  // 18 degrees
const float HELD_SPOT_OUTER_COSINE = 0.87;  // 30 degrees

// Roughly a flame at the default warmth.
vec3 blockLightColor() {
    vec3 color = pow(vec3(1.0, 0.59, 0.33), vec3(percent(BLOCK_LIGHT_WARMTH)));
    return color / luminance(color) * percent(BLOCK_LIGHT_STRENGTH);
}

// Irradiance over pi. The game's level falls by 1/15 a block, so it tells how far the source is:
// the light follows the inverse square of that, and fades out where the level does.
vec3 blockLight(float level) {
    float sourceDistance = 15.0 * (1.0 - level);
    return blockLightColor() * 2.4 * level / (square(sourceDistance) * 0.6 + 4.0) *
           ramp(0.03, 0.3, level);
}

// Keeps unlit places readable.
vec3 minimumLight() {
#if defined NETHER
    const vec3 FLOOR = vec3(0.17, 0.13, 0.12);
#elif defined END
    const vec3 FLOOR = vec3(0.026, 0.020, 0.042);
#else
    const vec3 FLOOR = vec3(0.0075, 0.0085, 0.0105);
#endif
    return FLOOR * percent(MINIMUM_LIGHT_STRENGTH) + 0.15 * nightVision;
}

// In scene space: a little below and ahead of the eye, on the side of the brighter hand.
vec3 heldLightPosition() {
    return viewToScene(vec3(heldBlockLightValue2 > heldBlockLightValue ? -0.3 : 0.3, -0.2, -0.1));
}

// On a surface that faces the light. `offset` leads from the light to the surface.
vec3 heldLightIlluminance(vec3 offset) {
    float level = float(max(heldBlockLightValue, heldBlockLightValue2));
    float distance2 = dot(offset, offset);
#if HELD_LIGHT == 2
    // A spot gathers the same light into a cone, and so throws it further.
    float axisCosine = dot(offset, -gbufferModelViewInverse[2].xyz) * inversesqrt(distance2 + 1e-6);
    float intensity = 4.0 * smoothstep(HELD_SPOT_OUTER_COSINE, HELD_SPOT_INNER_COSINE, axisCosine);
    float range = 2.0 * level;
#else
    float intensity = 1.0;
    float range = level;
#endif
    // The inverse square, softened at the source and brought to zero at the range (Karis 2013).
    float window = square(saturate(1.0 - square(distance2 / max(square(range), 1e-3))));
    return blockLightColor() * 0.35 * level * intensity * window / (distance2 + 3.0);
}

#endif
