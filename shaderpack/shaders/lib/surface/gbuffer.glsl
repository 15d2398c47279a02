// How an opaque surface is stored until the lighting pass.

#if !defined SURFACE_GBUFFER_GLSL
#define SURFACE_GBUFFER_GLSL

#include "/lib/core/packing.glsl"
#include "/lib/surface/material.glsl"

// For colortex1, colortex2 and colortex10.
void packSurface(Surface surface, out vec4 color, out vec4 geometry, out vec4 channels) {
    color = vec4(surface.color, surface.occlusion);
    geometry = vec4(encodeOctahedral(surface.normal),
                    packPair(encodeOctahedral(surface.faceNormal)), packPair(surface.light));
    channels = surface.channels;
}

// Depth alone does not tell: a translucent entity in front of the sky has one, and stores nothing.
bool hasSurface(ivec2 pixel) {
    return texelFetch(colortex2, pixel, 0) != vec4(0.0);
}

Surface storedSurface(ivec2 pixel, vec3 position) {
    vec4 color = texelFetch(colortex1, pixel, 0);
    vec4 geometry = texelFetch(colortex2, pixel, 0);
    return Surface(position, decodeOctahedral(geometry.xy),
                   decodeOctahedral(unpackPair(geometry.z)), unpackPair(geometry.w), color.a,
                   color.rgb, texelFetch(colortex10, pixel, 0));
}

#endif
