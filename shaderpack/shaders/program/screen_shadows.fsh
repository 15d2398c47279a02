// Finds the shadow on each opaque pixel for the lighting pass. As one shader the two are much
// slower than apart.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/light/shadow.glsl"
#include "/lib/surface/gbuffer.glsl"

in vec2 uv;

/* RENDERTARGETS: 9 */
layout(location = 0) out vec4 shadowOut;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Surface surface = storedSurface(pixel, viewToScene(viewPosition(uv, opaqueDepth(uv))));
    shadowOut = vec4(0.0);
    if (hasSurface(pixel)) {
        Shadow shadow = shadowOn(surface, pixelNoise(gl_FragCoord.xy));
        shadowOut = vec4(shadow.transmittance, shadow.thickness);
    }
}
