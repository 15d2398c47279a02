// Where the eye is relative to the water, as kept in eyeState.

#if !defined WATER_EYE_GLSL
#define WATER_EYE_GLSL

#include "/lib/core/packing.glsl"

// Over this depth the picture changes from that in air to that in water.
const float SUBMERSION_DEPTH = 0.5;

// The depth given to an eye that is nowhere near the surface.
const float FAR_ABOVE_WATER = -100.0;

struct Eye {
    float depth;      // Below the surface as it is drawn; negative above it
    float restLevel;  // The world height of the nearest water seen, without its waves
    float nearness;   // 1 / (1 + the most blocks that it can be to the side); 0 if none is known
    vec3 tint;
};

vec4 packEye(Eye eye) {
    return vec4(eye.depth, eye.restLevel, eye.nearness, packColor(eye.tint));
}

Eye storedEye() {
    vec4 stored = texelFetch(eyeState, ivec2(0), 0);
    return Eye(stored.x, stored.y, stored.z, unpackColor(stored.w));
}

// 0 in air and 1 in water.
float submersion(Eye eye) {
    return smoothstep(0.0, SUBMERSION_DEPTH, eye.depth);
}

#endif
