// The fragment of Distant Horizons being drawn.

#if !defined GEOMETRY_DISTANT_SURFACE_GLSL
#define GEOMETRY_DISTANT_SURFACE_GLSL

#include "/lib/surface/block_materials.glsl"

in vec2 light;
in vec4 tint;
in vec3 scenePosition;
flat in vec3 faceNormal;
flat in int materialId;

// Well inside the game's own terrain, the coarse copy would only poke out of it.
bool isWithinNearTerrain() {
    return length(scenePosition) < 0.6 * far;
}

Surface distantSurface() {
    Surface surface =
        Surface(scenePosition, faceNormal, faceNormal, light, 1.0, tint.rgb, vec4(0.0));
    applyBlockMaterial(surface, materialId);
    return surface;
}

#endif
