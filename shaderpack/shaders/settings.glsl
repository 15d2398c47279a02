// Every option that a player can set. The defaults are the Medium preset; lang/en_us.lang says what
// each one does.

// Shadows
#define SHADOWS
#define SHADOW_QUALITY 1 // [0 1 2 3]
#define TRANSLUCENT_SHADOWS
//#define PIXEL_SHADOWS
#define SHADOW_CATCHER 0 // [0 1 2 3]
const int shadowMapResolution = 2048; // [768 1024 1536 2048 3072 4096]
#if defined NETHER
// Nothing casts shadows here. The pass only finds the blocks for coloured light.
const float shadowDistance = 48.0;
#else
const float shadowDistance = 128.0; // [64.0 80.0 96.0 128.0 160.0 192.0 256.0]
#endif
const float voxelDistance = 48.0;
const float sunPathRotation = -30.0; // [-60.0 -50.0 -40.0 -30.0 -20.0 -10.0 0.0 10.0 20.0 30.0 40.0 50.0 60.0]

// Lighting
#define AMBIENT_OCCLUSION
//#define COLORED_LIGHT
#define BLOCK_LIGHT_STRENGTH 100 // [25 50 75 100 125 150 200]
#define BLOCK_LIGHT_WARMTH 100 // [0 25 50 75 100 125 150]
#define MOONLIGHT_STRENGTH 100 // [25 50 75 100 150 200 300]
#define MINIMUM_LIGHT_STRENGTH 100 // [0 25 50 75 100 150 200 300 400]
#define HELD_LIGHT 1 // [0 1 2]
//#define HELD_LIGHT_SHADOWS

// Studio
//#define STUDIO
#define STUDIO_COLOR 0 // [0 1 2]
#define STUDIO_INTENSITY 100 // [25 50 75 100 125 150 200 300]
#define STUDIO_ROTATION 30 // [0 30 60 90 120 150 180 210 240 270 300 330]
#define STUDIO_SHADOWS
#define STUDIO_SHADOW_SOFTNESS 100 // [25 50 75 100 150 200]
#define STUDIO_SHADOW_DARKNESS 100 // [25 50 75 100 150 200 300]

// Materials
#define LAB_PBR
//#define PARALLAX
#define PARALLAX_DEPTH 100 // [25 50 75 100]
#define METAL_STYLE 0 // [0 1]
#define EMISSION_STRENGTH 100 // [0 25 50 75 100 150 200]
//#define GLOWING_ORES
#define WAVING_PLANTS
#define RAIN_PUDDLES

// Sky
#define CLOUDS
#define CLOUD_STYLE 0 // [0 1]
#define CLOUD_QUALITY 1 // [0 1 2 3]
#define CLOUD_COVER 50 // [10 20 30 40 50 60 70 80 90]
#define CLOUD_SPEED 100 // [0 25 50 100 200 400]
#define CLOUD_SHADOWS
#define LIGHT_SHAFTS
//#define VOLUMETRIC_LIGHT
#define AURORA
#define HAZE 100 // [0 25 50 75 100 150 200 300]

// Water
#define WAVE_HEIGHT 100 // [0 25 50 75 100 125 150]
#define WATER_CLARITY 100 // [25 50 75 100 150 200 300]
#define WATER_REFRACTION
#define WATER_CAUSTICS

// Reflections
#define SKY_REFLECTIONS
//#define SSR
#define SSR_QUALITY 1 // [0 1 2]
#define SSR_REACH 256 // [16 32 64 128 256 512]
#define SSR_STRIDE 4 // [1 2 4 8 16]
#define SSR_THICKNESS 1.0 // [0.1 0.25 0.5 1.0 2.0]
//#define ENTITY_MIRROR

// Camera
#define TAA
#define FXAA
#define SHARPENING 60 // [0 20 40 60 80 100]
#define BLOOM
#define BLOOM_STRENGTH 100 // [25 50 75 100 150 200 300]
#define AUTO_EXPOSURE
#define EXPOSURE_BIAS 0.0 // [-2.0 -1.5 -1.0 -0.5 -0.25 0.0 0.25 0.5 1.0 1.5 2.0]
#define SATURATION 100 // [0 50 70 80 90 100 110 120 130 150]
//#define DEPTH_OF_FIELD
#define APERTURE 100 // [25 50 75 100 150 200]
//#define STILL_SUPERSAMPLING

// What the options amount to in the dimension being compiled. Switches that are not options are
// always tested with `#if defined`, because the loader turns any name in an #ifdef into an option.

#ifdef STUDIO
    #ifdef STUDIO_SHADOWS
        #define SHADOW_CASTING_LIGHT
    #endif
#elif defined OVERWORLD
    #define HAS_ATMOSPHERE
    #define SHADOW_CASTING_LIGHT
#elif defined END
    #define SHADOW_CASTING_LIGHT
#endif

#ifdef SHADOWS
    #if defined SHADOW_CASTING_LIGHT && !defined NETHER
        #define HAS_SHADOW_MAP
    #endif
#endif

#ifdef ENTITY_MIRROR
    #if defined HAS_SHADOW_MAP && defined IS_IRIS
        #define HAS_ENTITY_MIRROR
    #endif
#endif

#if defined HAS_ATMOSPHERE
    #ifdef CLOUDS
        #define HAS_CLOUDS
        #ifdef CLOUD_SHADOWS
            #define HAS_CLOUD_SHADOWS
        #endif
    #endif
    #ifdef LIGHT_SHAFTS
        #define HAS_LIGHT_SHAFTS
    #endif
#endif

#ifdef VOLUMETRIC_LIGHT
    #if defined SHADOWS && !defined STUDIO
        #define HAS_VOLUMETRIC_LIGHT
        #define HAS_LIGHT_SHAFTS
    #endif
#endif

#ifdef COLORED_LIGHT
    #if defined SHADOWS && defined IRIS_FEATURE_CUSTOM_IMAGES && defined IRIS_FEATURE_COMPUTE_SHADERS
        #define HAS_COLORED_LIGHT
    #endif
#endif

#if defined DISTANT_HORIZONS || defined VOXY
    #define HAS_DISTANT_TERRAIN
#endif

// The simplest shadows are cheaper to find in the lighting pass, which then has the samplers for it.
#if defined HAS_SHADOW_MAP && (SHADOW_QUALITY > 0 || defined TRANSLUCENT_SHADOWS || defined SSR || defined HAS_DISTANT_TERRAIN)
    #define HAS_SCREEN_SHADOWS
#endif

#ifdef TAA
    #define HAS_HISTORY
#endif
#ifdef STILL_SUPERSAMPLING
    #define HAS_HISTORY
#endif
