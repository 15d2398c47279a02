// Stars that the game does not draw. Each cell of a grid on the sky may hold one.

#if !defined SKY_STAR_FIELD_GLSL
#define SKY_STAR_FIELD_GLSL

#include "/lib/core/noise.glsl"
#include "/lib/core/packing.glsl"

// From 0 to 1. The `empty` share of the cells has no star.
float starField(vec3 direction, float empty) {
    const float CELLS = 200.0;
    vec2 cell = floor(encodeOctahedral(direction) * CELLS);
    vec3 random = latticeNoise(cell);
    vec3 star = decodeOctahedral((cell + 0.25 + 0.5 * random.xy) / CELLS);
    return pow5(ramp(empty, 1.0, random.z)) * smoothRamp(0.0022, 0.0, distance(direction, star));
}

#endif
