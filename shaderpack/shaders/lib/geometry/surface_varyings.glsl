// What surface.vsh hands to the fragment stage. The includer defines VARYING as `out` or `in`.

#if !defined GEOMETRY_SURFACE_VARYINGS_GLSL
#define GEOMETRY_SURFACE_VARYINGS_GLSL

VARYING vec2 uv;
VARYING vec2 light;
VARYING vec4 tint;  // On terrain, alpha is ambient occlusion
VARYING vec3 scenePosition;
flat VARYING vec3 faceNormal;
flat VARYING int materialId;

#ifdef LAB_PBR
    #if !defined PARTICLE
        #define HAS_MATERIAL_MAPS
flat VARYING vec4 tangent;  // w is the handedness
    #endif
#endif

#ifdef PARALLAX
    #if defined HAS_MATERIAL_MAPS && defined TERRAIN
        #define HAS_PARALLAX
flat VARYING vec4 atlasTile;  // The quad's corner and size
    #endif
#endif

#endif
