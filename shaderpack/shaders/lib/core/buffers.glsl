// What each buffer holds. Sizes other than the screen's are in shaders.properties.

uniform sampler2D colortex0;   // The translucent layer, premultiplied; later, scene and 1 / depth
uniform sampler2D colortex1;   // Albedo and occlusion, or stars; after tone mapping, the picture
uniform sampler2D colortex2;   // Shading normal, face normal, block light and sky light
uniform sampler2D colortex3;   // Water markers
uniform sampler2D colortex4;   // Tables of the clear sky and of cloud shadows
uniform sampler2D colortex5;   // The sky with its clouds, by direction
uniform sampler2D colortex6;   // That sky blurred for each roughness, and the frame's lights
uniform sampler2D colortex7;   // The sky with its clouds on screen, and their transmittance
uniform sampler2D colortex8;   // Reflectance; on water, direct specular and sky exposure
uniform sampler2D colortex9;   // Shadows on screen, and then the opaque scene
uniform sampler2D colortex10;  // The four LabPBR specular channels
uniform sampler2D colortex11;  // Denoised reflections of earlier frames
uniform sampler2D colortex12;  // The scene of earlier frames, and how many they are
uniform sampler2D colortex13;  // A depth pyramid and light shafts; later, the scene, small
uniform sampler2D colortex14;  // Bloom and exposure
uniform sampler2D colortex15;  // Where the eye is relative to water

// From Minecraft 26.1, players and other translucent entities come after the lighting pass. They
// belong under any water and glass, so they have a layer of their own.
#if defined IS_IRIS && MC_VERSION >= 260100
    #define HAS_LATE_ENTITIES
uniform sampler2D colortex16;  // Their colour, premultiplied
uniform sampler2D colortex17;  // 1 / the depth of the nearest
/*
const int colortex16Format = RGBA16F;
const int colortex17Format = R16F;
*/
#endif

uniform sampler2D depthtex0;  // Everything
uniform sampler2D depthtex1;  // Opaque geometry
uniform sampler2D shadowtex0;
uniform sampler2D shadowtex1;
uniform sampler2D shadowcolor0;
uniform sampler2D noisetex;

#if defined DISTANT_HORIZONS
    // Distant terrain's depth is copied only as distant water starts to draw, after the deferred
    // passes.
    #if defined BEFORE_TRANSLUCENTS
        #define DISTANT_OPAQUE_DEPTH dhDepthTex0
    #else
        #define DISTANT_OPAQUE_DEPTH dhDepthTex1
    #endif
uniform sampler2D DISTANT_OPAQUE_DEPTH;
#endif

// The loader reads these from the comment; GLSL does not know the format names.
/*
const int colortex0Format = RGBA16F;
const int colortex1Format = RGBA8;
const int colortex2Format = RGBA16;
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
const bool colortex11Clear = false;
const bool colortex12Clear = false;
const bool colortex14Clear = false;
const bool colortex15Clear = false;

// The side of colortex4, as set in shaders.properties. A pass cannot ask its own target's size.
const float SKY_TABLE_SIZE = 80.0;

const int noiseTextureResolution = 256;
const float shadowDistanceRenderMul = 1.0;
// In this order, because Iris takes the later of the two as the time to get wet.
const float drynessHalflife = 300.0;
const float wetnessHalflife = 150.0;
