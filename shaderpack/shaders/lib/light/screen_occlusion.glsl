// What the depth buffer says about light that cannot reach a surface. Positions are in view space.

#if !defined LIGHT_SCREEN_OCCLUSION_GLSL
#define LIGHT_SCREEN_OCCLUSION_GLSL

#include "/lib/core/depth.glsl"

// 1 in the open. After McGuire et al. 2012, "Scalable Ambient Obscurance".
float ambientOcclusion(vec2 uv, vec3 position, vec3 normal, float noise) {
    const int TAPS = 3;
    const float RADIUS = 0.9;
    const float LARGEST_ON_SCREEN = 0.06;  // Wider taps would miss the texture cache
    const float FADE_DISTANCE = 64.0;

    float strength = ramp(FADE_DISTANCE, 0.5 * FADE_DISTANCE, -position.z);
    if (strength <= 0.0) return 1.0;

    float screenRadius =
        min(0.5 * RADIUS * gbufferProjection[1][1] / -position.z, LARGEST_ON_SCREEN);
    vec2 spoke = unitCircle(TAU * noise) * screenRadius * viewHeight / float(TAPS);  // In pixels
    vec2 turn = unitCircle(TAU / float(TAPS));
    float hidden = 0.0;
    for (int i = 0; i < TAPS; ++i) {
        vec2 tap = uv + round(spoke * (float(i) + 0.3 + 0.7 * fract(noise * 5.0))) * pixelSize;
        // The hand and distant terrain come out at wrong depths, but too far off to count.
        float depth = linearDepth(gbufferProjectionInverse, textureLod(depthtex1, tap, 0.0).r);
        vec3 offset = viewPosition(tap, depth) - position;
        float distance2 = dot(offset, offset) + 1e-4;
        // The small angle taken off keeps a flat surface from shading itself.
        float elevation = saturate(dot(offset, normal) * inversesqrt(distance2) - 0.1);
        hidden += elevation * saturate(1.0 - distance2 / square(2.0 * RADIUS));
        spoke = mat2(turn, -turn.y, turn.x) * spoke;
    }
    return saturate(1.0 - 1.3 * strength * hidden / float(TAPS));
}

// 0 if something on screen lies between `position` and `light`, else 1.
float screenVisibility(vec3 position, vec3 light, float noise) {
    const int STEPS = 16;
    const float THICKNESS = 0.8;

    for (int i = 0; i < STEPS; ++i) {
        vec3 point = mix(position, light, square((float(i) + noise) / float(STEPS)));
        vec2 uv = viewToScreen(point).xy;
        if (!isOnScreen(uv)) break;

        float depth = textureLod(depthtex1, uv, 0.0).r;
        float behind = -point.z - viewDepth(depth, uv);
        if (!isHand(depth) && behind > 0.02 * -point.z && behind < THICKNESS) return 0.0;
    }
    return 1.0;
}

#endif
