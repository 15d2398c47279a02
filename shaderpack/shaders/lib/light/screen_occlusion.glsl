// What the depth buffer says about light that cannot reach a surface. Positions are in view space.

#if !defined LIGHT_SCREEN_OCCLUSION_GLSL
#define LIGHT_SCREEN_OCCLUSION_GLSL

#include "/lib/core/depth.glsl"

// 0 if terrain on screen lies between `position` and a far light in `direction`, else 1. It takes
// over where the shadow map ends, and so looks only for what is large.
float distantVisibility(vec3 position, vec3 direction, float noise) {
    const int STEPS = 10;
    float reach = -0.6 * position.z;

    for (int i = 0; i < STEPS; ++i) {
        float along = reach * mix(0.012, 1.0, square((float(i) + noise) / float(STEPS)));
        vec3 point = position + direction * along;
        vec2 uv = viewToScreen(point).xy;
        if (!isOnScreen(uv)) break;

        float behind = -point.z - opaqueDepth(uv);
        if (behind > 0.004 * -point.z && behind < 0.02 * -point.z + 0.7 * along) return 0.0;
    }
    return 1.0;
}

// 0 if something on screen lies between `position` and `light`, else 1.
float screenVisibility(vec3 position, vec3 light, float noise) {
    const int STEPS = 16;
    const float THICKNESS = 0.8;

    for (int i = 0; i < STEPS; ++i) {
        vec3 point = mix(position, light, square((float(i) + noise) / float(STEPS)));
        vec2 uv = viewToScreen(point).xy;
        if (!isOnScreen(uv)) break;

        float depth = textureLod(opaqueDepths, uv, 0.0).r;
        float behind = -point.z - viewDepth(depth, uv);
        if (!isHand(depth) && behind > 0.02 * -point.z && behind < THICKNESS) return 0.0;
    }
    return 1.0;
}

#endif
