// Stores opaque geometry for the lighting pass.

#include "/lib/common.glsl"
#include "/lib/geometry/textured_surface.glsl"
#include "/lib/surface/gbuffer.glsl"

layout(location = 0) out vec4 colorOut;
layout(location = 1) out vec4 geometryOut;
layout(location = 2) out vec4 channelsOut;

#if defined TERRAIN
/* RENDERTARGETS: 1,2,10 */
#else
/* RENDERTARGETS: 1,2,10,0 */
// Glowing eyes and the like may be drawn before this, and must not show through it.
layout(location = 3) out vec4 layerOut;
#endif

void main() {
    float opacity;
    Surface surface = texturedSurface(opacity);
#if !defined SOLID
    if (opacity < alphaTestRef) discard;
#endif

    packSurface(surface, colorOut, geometryOut, channelsOut);
#if !defined TERRAIN
    layerOut = vec4(0.0);
#endif
}
