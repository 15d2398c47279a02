// Light from blocks, and from what the player holds.

#if !defined LIGHT_LOCAL_LIGHTS_GLSL
#define LIGHT_LOCAL_LIGHTS_GLSL

#include "/lib/light/light_volume.glsl"
#include "/lib/surface/lamps.glsl"

const float HELD_SPOT_INNER_COSINE = 0.95;  // 18 degrees
const float HELD_SPOT_OUTER_COSINE = 0.87;  // 30 degrees

// The colour of a lamp's light, in sRGB. That of a plain flame is the player's to set.
vec3 lampLight(int id) {
    vec3 color = lampOf(id).color;
    return id == ID_TORCH || id == ID_FIRE ? pow(color, vec3(percent(BLOCK_LIGHT_WARMTH))) : color;
}

// Scaled to the brightness of all block light. A deep colour stays somewhat darker.
vec3 asBlockLight(vec3 color) {
    return color / mix(luminance(color), maxOf(color), 0.2) * percent(BLOCK_LIGHT_STRENGTH);
}

// Lamps have the Nether's own glow to compete with.
#if defined NETHER
const float LAMP_GAIN = 2.2;
#else
const float LAMP_GAIN = 1.0;
#endif

// Where nothing says what the light comes from.
vec3 blockLightColor() {
#if defined NETHER
    return LAMP_GAIN * asBlockLight(pow(vec3(1.0, 0.5, 0.22), vec3(percent(BLOCK_LIGHT_WARMTH))));
#else
    return asBlockLight(pow(vec3(1.0, 0.57, 0.25), vec3(percent(BLOCK_LIGHT_WARMTH))));
#endif
}

// The same in front of a surface.
vec3 blockLightColor(vec3 position, vec3 faceNormal) {
#if defined HAS_COLORED_LIGHT && !defined IN_VOXY
    // A sheet of lava gives far more light than the one block whose level the game keeps.
    const float LAVA_GAIN = 1.0;
    const float FAINTEST = 0.002;
    vec4 spread = spreadLightAt(position + 0.5 * faceNormal);
    float brightest = maxOf(spread.rgb);
    if (brightest > 1e-5) {
        vec3 color = asBlockLight(spread.rgb) *
                     max(1.0 + LAVA_GAIN * saturate(spread.a / brightest), LAMP_GAIN);
        return mix(blockLightColor(), color, brightest / (brightest + FAINTEST));
    }
#endif
    return blockLightColor();
}

// Irradiance over pi. The game's level falls by 1/15 a block, so it tells how far the source is:
// the light follows the inverse square of that, and fades out where the level does.
float blockLight(float level) {
    float sourceDistance = 15.0 * (1.0 - level);
    return 2.9 * level / (square(sourceDistance) * 0.5 + 4.0) * ramp(0.03, 0.3, level);
}

// Keeps unlit places readable.
vec3 minimumLight() {
#if defined NETHER
    const vec3 FLOOR = vec3(0.085, 0.09, 0.1);
#elif defined END
    const vec3 FLOOR = vec3(0.016, 0.016, 0.04);
#else
    const vec3 FLOOR = vec3(0.011, 0.014, 0.021);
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
    vec3 color = blockLightColor();
#if defined HAS_COLORED_LIGHT
    int id = heldBlockLightValue2 > heldBlockLightValue ? heldItemId2 : heldItemId;
    if (isKnownLamp(id)) color = asBlockLight(srgbToLinear(lampLight(id)));
#endif
    return color * 0.35 * level * intensity * window / (distance2 + 3.0);
}

#endif
