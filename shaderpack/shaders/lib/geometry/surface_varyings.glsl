// What surface.vsh hands to the fragment stage. The includer defines VARYING as `out` or `in`.

#if !defined GEOMETRY_SURFACE_VARYINGS_GLSL
#define GEOMETRY_SURFACE_VARYINGS_GLSL

#ifdef LAB_PBR
    #if !defined PARTICLE
        #define HAS_MATERIAL_MAPS
    #endif
#endif

#ifdef PARALLAX
    #if defined HAS_MATERIAL_MAPS && defined TERRAIN
        #define HAS_PARALLAX
    #endif
#endif

VARYING vec2 uv;
VARYING vec2 light;
VARYING vec4 tint;  // On terrain, alpha is ambient occlusion
VARYING vec3 scenePosition;
flat VARYING int materialId;

// Opaque terrain has millions of vertices, and each attribute that they read costs a tenth of its
// time. Its fragments find their own normal.
#if !defined TERRAIN || defined TRANSLUCENT
    #define HAS_VERTEX_NORMAL
flat VARYING vec3 vertexNormal;  // On the side that is seen
#endif

#if defined HAS_PARALLAX
flat VARYING vec4 atlasTile;  // The quad's corner and size
#endif

#endif
