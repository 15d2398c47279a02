// Stores distant terrain for the lighting pass, which treats it like any other.

#include "/lib/common.glsl"
#include "/lib/geometry/distant_surface.glsl"
#include "/lib/surface/gbuffer.glsl"

/* RENDERTARGETS: 1,2,10 */
layout(location = 0) out vec4 colorOut;
layout(location = 1) out vec4 normalOut;
layout(location = 2) out vec4 materialOut;

void main() {
    if (isWithinNearTerrain()) discard;
    packSurface(distantSurface(), FROM_TERRAIN, colorOut, normalOut, materialOut);
}
