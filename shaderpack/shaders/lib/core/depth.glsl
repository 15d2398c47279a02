// Reads the depth buffers as one, hiding that the hand and distant terrain have their own scales.

#if !defined CORE_DEPTH_GLSL
#define CORE_DEPTH_GLSL

// Stands for the sky's distance, and is beyond any terrain.
const float SKY_DEPTH = 60000.0;

// The loader squeezes the hand into the middle of the depth range, so that it hides everything.
bool isHand(float depth) {
    return depth < 0.5 + 0.5 * MC_HAND_DEPTH;
}

// The distance along the view axis to what is drawn at `uv`, where a depth buffer holds `depth`.
float viewDepth(float depth, vec2 uv) {
    float unsqueezed = isHand(depth) ? (depth - 0.5) / MC_HAND_DEPTH + 0.5 : depth;
    float nearDepth = linearDepth(gbufferProjectionInverse, unsqueezed);
#if defined HAS_DISTANT_TERRAIN
    if (depth < 1.0) return nearDepth;
    float distantDepth = textureLod(distantDepths, uv, 0.0).r;
    #if defined DISTANT_HORIZONS
    if (distantDepth < 1.0) return linearDepth(dhProjectionInverse, distantDepth);
    #else
    if (distantDepth < 1.0) return linearDepth(vxProjInv, distantDepth);
    #endif
#endif
    return depth < 1.0 ? nearDepth : SKY_DEPTH;
}

float opaqueDepth(vec2 uv) {
    return viewDepth(textureLod(opaqueDepths, uv, 0.0).r, uv);
}

vec3 viewPosition(vec2 uv, float depth) {
    return viewRay(uv - screenJitter()) * depth;
}

#endif
