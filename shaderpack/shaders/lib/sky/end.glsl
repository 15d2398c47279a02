// The End: a violet void with a nebula, lit by one pale star. See sky.glsl.

#include "/lib/core/noise.glsl"
#include "/lib/sky/phase.glsl"
#include "/lib/sky/star_field.glsl"

const vec3 END_STAR_COLOR = vec3(0.84, 0.66, 1.0);

vec3 skyGlow(vec3 direction) {
    const vec3 VOID_COLOR = vec3(0.007, 0.005, 0.018);
    const vec3 CORONA_COLOR = vec3(0.10, 0.05, 0.19);
    const vec3 MIST_COLOR = vec3(0.026, 0.014, 0.05);
    return VOID_COLOR + MIST_COLOR * exp(-14.0 * square(direction.y)) +
           CORONA_COLOR * phaseHenyeyGreenstein(dot(direction, keyDirection()), 0.55);
}

vec3 endNebula(vec3 direction) {
    const vec3 THIN_COLOR = vec3(0.005, 0.06, 0.1);
    const vec3 DENSE_COLOR = vec3(0.13, 0.03, 0.17);

    float swirl = valueNoise(direction * 2.3);
    vec3 point = direction * 4.0 + swirl * 1.8;
    float density =
        0.55 * valueNoise(point) + 0.3 * valueNoise(point * 2.3) + 0.15 * valueNoise(point * 5.9);
    return mix(THIN_COLOR, DENSE_COLOR, smoothstep(0.25, 0.6, swirl)) *
           square(ramp(0.3, 0.85, density));
}

vec3 skyDetail(vec3 direction, vec3 stars) {
    float corona = phaseHenyeyGreenstein(dot(direction, keyDirection()), 0.97);
    // The land fades into the glow alone, so there is nothing else at its level.
    return (endNebula(direction) +
            END_STAR_COLOR * (0.8 * starField(direction, 0.8) + 0.05 * corona)) *
           smoothstep(-0.02, 0.25, direction.y);
}

vec3 keyIlluminance() {
    return 0.4 * END_STAR_COLOR;
}
