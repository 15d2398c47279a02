// What each buffer holds. One that serves twice in a frame has a name for each use, in their order.
// Sizes other than the screen's are in shaders.properties.

#define translucentLayer colortex0    // Premultiplied
#define sceneColors colortex0         // Everything, and 1 / depth for the depth of field
#define surfaceColors colortex1       // Albedo and occlusion; stars where there is no surface
#define tonedPicture colortex1        // sRGB and luma
#define surfaceNormals colortex2      // Shading normal, block light and sky light
#define waterMarkers colortex3        // See water/marker.glsl
#define skyTables colortex4           // The clear sky, and the shadows of clouds
#define skyCapture colortex5          // The sky with its clouds, by direction
#define environmentTiles colortex6    // That sky blurred for each roughness, and the frame's lights
#define screenSky colortex7           // The sky with its clouds on screen, and their transmittance
#define bouncedLight colortex8        // Light from surfaces nearby, and the share that they hide
#define waterReflections colortex8    // What water mirrors, premultiplied by the confidence in it
#define previousOpaqueScene colortex9 // Kept only for reflections
#define screenShadows colortex9       // Transmittance, and the distance to the caster
#define opaqueScene colortex9         // Lit, before anything translucent draws
#define surfaceMaterials colortex10   // LabPBR's channels, and the face's normal
#define glassDepths colortex10        // Of the nearest translucent block other than water
#define surfaceReflections colortex11 // What glossy surfaces mirror, as for water
#define sceneHistory colortex12       // The scene of earlier frames, and how many they are
#define previousSmallScene colortex13
#define depthPyramid colortex13       // See light/screen_trace.glsl
#define lightShafts colortex13        // See program/light_shafts.fsh
#define smallScene colortex13         // For bloom, with its log luminance
#define bloomAndExposure colortex14
#define eyeState colortex15           // Where the eye is relative to water

#define nearestDepths depthtex0
#define opaqueDepths depthtex1
#define casterDepths shadowtex0
#define opaqueCasters shadowtex1
#define casterColors shadowcolor0

// Voxy declares what voxy.json lists.
#if !defined IN_VOXY
uniform sampler2D colortex0, colortex1, colortex2, colortex3, colortex4, colortex5, colortex6,
    colortex7, colortex8, colortex9, colortex10, colortex11, colortex12, colortex13, colortex14,
    colortex15;
uniform sampler2D depthtex0, depthtex1, shadowtex0, shadowcolor0, noisetex;
uniform sampler2DShadow shadowtex1;
#endif

// From Minecraft 26.1, players and other translucent entities come after the lighting pass. They
// belong under any water and glass, so they have a layer of their own.
#if defined IS_IRIS && MC_VERSION >= 260100
    #define HAS_LATE_ENTITIES
    #define lateEntityColors colortex16    // Premultiplied
    #define lateEntityNearness colortex17  // 1 / the depth of the nearest
uniform sampler2D colortex16, colortex17;
/*
const int colortex16Format = RGBA16F;
const int colortex17Format = R16F;
*/
#endif

#if defined DISTANT_HORIZONS
    // Its depth is copied only as distant water starts to draw, after the deferred passes.
    #if defined BEFORE_TRANSLUCENTS
        #define distantDepths dhDepthTex0
    #else
        #define distantDepths dhDepthTex1
    #endif
#elif defined VOXY
    #define distantDepths vxDepthTexOpaque
#endif
#if defined HAS_DISTANT_TERRAIN && !defined IN_VOXY
uniform sampler2D distantDepths;
#endif

// The loader reads these from the comment; GLSL does not know the format names.
/*
const int colortex0Format = RGBA16F;
const int colortex1Format = RGBA8;
const int colortex2Format = RGBA8;
const int colortex3Format = RGBA16;
const int colortex4Format = RGBA16F;
const int colortex5Format = RGBA16F;
const int colortex6Format = RGBA16F;
const int colortex7Format = RGBA16F;
const int colortex8Format = RGBA16F;
const int colortex9Format = RGBA16F;
const int colortex10Format = RGBA8;
const int colortex11Format = RGBA16F;
const int colortex12Format = RGBA16F;
const int colortex13Format = RGBA16F;
const int colortex14Format = RGBA16F;
const int colortex15Format = RGBA32F;
*/

const vec4 colortex0ClearColor = vec4(0.0, 0.0, 0.0, 0.0);
const vec4 colortex1ClearColor = vec4(0.0, 0.0, 0.0, 0.0);
const vec4 shadowcolor0ClearColor = vec4(0.0, 0.0, 0.0, 0.0);  // Alpha 1 would mean water.
const bool colortex5Clear = false;
const bool colortex7Clear = false;
#ifdef SSR
const bool colortex9Clear = false;
const bool colortex11Clear = false;
#endif
const bool colortex12Clear = false;
const bool colortex13Clear = false;
const bool colortex14Clear = false;
const bool colortex15Clear = false;

const bool shadowtex0Nearest = true;
const bool shadowHardwareFiltering1 = true;

// The side of skyTables, as set in shaders.properties. A pass cannot ask its own target's size.
const float SKY_TABLE_SIZE = 80.0;

const int noiseTextureResolution = 256;
const float shadowDistanceRenderMul = 1.0;
// In this order, because Iris takes the later of the two as the time to get wet.
const float drynessHalflife = 300.0;
const float wetnessHalflife = 150.0;
