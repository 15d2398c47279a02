// How an opaque surface is stored until the lighting pass, in three targets of four bytes.

#if !defined SURFACE_GBUFFER_GLSL
#define SURFACE_GBUFFER_GLSL

#include "/lib/core/packing.glsl"
#include "/lib/surface/material.glsl"

// What drew the surface. Each has a range of the byte that holds occlusion.
const int FROM_TERRAIN = 0;
const int FROM_ENTITY = 1;
const int FROM_MOVING_BLOCK = 2;

// The byte of a face's normal is 0 where there is no surface, and 255 under glass.
const float FACE_IS_NORMAL = 254.0 / 255.0;

// With 254 steps rather than 255, the normals of a block's faces are exact.
const float NORMAL_RANGE = 254.0 / 255.0;

// For surfaceColors, surfaceNormals and surfaceMaterials.
void packSurface(Surface surface, int source, out vec4 color, out vec4 normal, out vec4 material) {
    float occlusion = source == FROM_TERRAIN  ? 191.0 * surface.occlusion
                      : source == FROM_ENTITY ? 192.0 + 62.0 * surface.occlusion
                                              : 255.0;
    color = vec4(surface.color, occlusion / 255.0);
    normal = vec4(encodeOctahedral(surface.normal) * NORMAL_RANGE, surface.light);

    // What glows needs neither porosity nor subsurface scattering, so the three share a byte.
    vec4 channels = surface.channels;
    bool glows = channels.a > 0.004 && channels.a < 1.0;
    material = vec4(channels.rg, glows ? 0.504 + 0.496 * channels.a : 0.001 + 0.496 * channels.b,
                    FACE_IS_NORMAL);
    if (surface.normal != surface.faceNormal) {
        material.a = (coarseDirectionCode(surface.faceNormal) + 1.0) / 255.0;
    }
}

#endif
