// The End: a violet void with a nebula, lit by one pale star. See sky.glsl.

#include "/lib/core/noise.glsl"
#include "/lib/core/packing.glsl"
#include "/lib/sky/phase.glsl"

const vec3 END_STAR_COLOR = vec3(0.84, 0.66, 1.0);

vec3 skyGlow(vec3 direction) {
    const vec3 VOID_COLOR = vec3(0.011, 0.007, 0.022);
    const vec3 CORONA_COLOR = vec3(0.10, 0.05, 0.19);
    return VOID_COLOR + CORONA_COLOR * phaseHenyeyGreenstein(dot(direction, keyDirection()), 0.55);
}

vec3 endNebula(vec3 direction) {
    const vec3 THIN_COLOR = vec3(0.010, 0.035, 0.055);
    const vec3 DENSE_COLOR = vec3(0.085, 0.022, 0.115);

    float swirl = valueNoise(direction * 2.3);
    vec3 point = direction * 4.0 + swirl * 1.8;
    float density =
        0.55 * valueNoise(point) + 0.3 * valueNoise(point * 2.3) + 0.15 * valueNoise(point * 5.9);
    return mix(THIN_COLOR, DENSE_COLOR, swirl) * square(ramp(0.3, 0.85, density));
}

// The game draws no stars here, so each cell of a grid on the sky may hold one.
float endStars(vec3 direction) {
    vec2 point = encodeOctahedral(direction) * 200.0;
    vec3 random = latticeNoise(floor(point));
    vec3 star = decodeOctahedral((floor(point) + 0.25 + 0.5 * random.xy) / 200.0);
    return pow5(ramp(0.8, 1.0, random.z)) * smoothRamp(0.0022, 0.0, distance(direction, star));
}

vec3 skyDetail(vec3 direction, vec3 stars) {
    float corona = phaseHenyeyGreenstein(dot(direction, keyDirection()), 0.97);
    return endNebula(direction) + END_STAR_COLOR * (0.8 * endStars(direction) + 0.05 * corona);
}

vec3 keyIlluminance() {
    return 0.3 * END_STAR_COLOR;
}
