// What rain does to a surface: it darkens what soaks it up, and gathers in puddles on level ground.

#if !defined SURFACE_WETNESS_GLSL
#define SURFACE_WETNESS_GLSL

#include "/lib/core/noise.glsl"
#include "/lib/surface/material.glsl"

// The slope of the ring that spreads from one drop in each unit cell.
vec2 rippleSlope(vec2 point) {
    const float DROPS_PER_SECOND = 1.5;
    const float RING_WIDTH = 0.09;

    vec3 random = latticeNoise(floor(point));
    vec2 offset = fract(point) - mix(vec2(0.35), vec2(0.65), random.xy);
    float radius = max(length(offset), 1e-3);
    float age = fract(frameTimeCounter * DROPS_PER_SECOND + random.z);
    // The ring dies out before it can reach the cell's edge.
    float across = clamp((radius - 0.26 * age) / RING_WIDTH, -1.0, 1.0);
    return offset / radius * sin(PI * across) * square(1.0 - age);
}

const float RIPPLE_DISTANCE = 24.0;

vec3 puddleNormal(vec2 point, float viewDistance) {
    float strength = 0.25 * rainStrength * ramp(RIPPLE_DISTANCE, 6.0, viewDistance);
    vec2 slope = strength * (rippleSlope(point * 2.0) + rippleSlope(point * 2.7 + 17.3));
    return normalize(vec3(slope.x, 1.0, slope.y));
}

void applyRain(inout Surface surface) {
    // Sky light is at its full level only where nothing is overhead.
    float wet = groundWetness * smoothstep(0.88, 0.98, surface.light.y);
    if (wet <= 0.0) return;

    // What is soaked up leaves no film to shine.
    float porosity = porosityOf(surface.channels);
    bool isLeaf = subsurfaceOf(surface.channels) > 0.0;
    float film =
        isLeaf ? 0.1 : mix(0.15, 0.46, saturate(surface.faceNormal.y)) * (1.0 - 0.35 * porosity);
    // A film of water traps light, which darkens a colour and deepens it.
    surface.color *=
        mix(vec3(1.0), 0.66 + 0.3 * surface.color, wet * min(0.35 + 1.3 * porosity, 1.0));
    surface.channels.r = max(surface.channels.r, wet * film);

#ifdef RAIN_PUDDLES
    if (isLeaf || surface.faceNormal.y < 0.99) return;

    vec2 point = surface.position.xz + cameraPosition.xz;
    float hollow = 0.7 * valueNoise(point * 0.22) + 0.3 * valueNoise(point * 0.9);
    // The ground's dark texels are taken to be its low ones, and fill first.
    float puddle = smoothstep(0.5, 0.6, hollow * wet + 0.25 * (0.3 - luminance(surface.color)));
    if (puddle <= 0.0) return;

    surface.color *= 1.0 - 0.2 * puddle;
    surface.normal =
        normalize(mix(surface.normal, puddleNormal(point, length(surface.position)), puddle));
    surface.channels.r = mix(surface.channels.r, 1.0, puddle);
    if (puddle > 0.5 && channelCode(surface.channels.g) < FIRST_CONDUCTOR) {
        surface.channels.g = float(PUDDLE_CODE) / 255.0;
    }
#endif
}

#endif
