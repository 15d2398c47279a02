// Builds one LEVEL of the depth pyramid that lib/light/screen_trace.glsl describes.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/light/screen_trace.glsl"

/* RENDERTARGETS: 13 */
layout(location = 0) out vec4 pyramidOut;

// The depth of one of the 4 by 4 parts of the cell that `texel` is in.
float partDepth(ivec2 texel, ivec2 part) {
#if LEVEL == 0
    // A half float may round up by this much, which would let a ray skip a surface.
    const float ROUNDING = 0.999;
    return ROUNDING * opaqueDepth((vec2(texel * PYRAMID_STEP + part) + 0.5) * pixelSize);
#else
    int cell = int(PYRAMID_CELLS[LEVEL]) / PYRAMID_STEP;
    return pyramidAt(texel / cell * cell + part * cell / PYRAMID_STEP)[LEVEL - 1];
#endif
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    pyramidOut = texelFetch(depthPyramid, texel, 0);
    pyramidOut[LEVEL] = SKY_DEPTH;
    for (int i = 0; i < PYRAMID_STEP * PYRAMID_STEP; ++i) {
        pyramidOut[LEVEL] =
            min(pyramidOut[LEVEL], partDepth(texel, ivec2(i % PYRAMID_STEP, i / PYRAMID_STEP)));
    }
}
