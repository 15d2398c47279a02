// Everything that the loader supplies, other than samplers and the values of a single draw.

#if !defined IN_VOXY  // Which declares those that voxy.json lists
uniform mat4 gbufferModelView;
uniform mat4 gbufferModelViewInverse;
uniform mat4 gbufferProjection;
uniform mat4 gbufferProjectionInverse;
uniform mat4 gbufferPreviousModelView;
uniform mat4 gbufferPreviousProjection;
uniform mat4 shadowModelView;
uniform mat4 shadowModelViewInverse;
uniform mat4 shadowProjection;
uniform vec3 cameraPosition;
uniform vec3 previousCameraPosition;

uniform float viewWidth;
uniform float viewHeight;
uniform float near;
uniform float far;
uniform int frameCounter;
uniform float frameTime;
uniform float frameTimeCounter;

uniform int moonPhase;
uniform float rainStrength;
uniform vec3 fogColor;

uniform int isEyeInWater;
uniform ivec2 eyeBrightness;

uniform float blindness;
uniform float darknessFactor;
uniform float darknessLightFactor;
uniform float nightVision;
uniform int heldBlockLightValue;
uniform int heldBlockLightValue2;
uniform int heldItemId;
uniform int heldItemId2;

    #if defined DISTANT_HORIZONS
uniform mat4 dhProjectionInverse;
uniform int dhRenderDistance;
    #elif defined VOXY
uniform mat4 vxProjInv;
uniform int vxRenderDistance;
    #endif

// Defined in shaders.properties.
uniform vec3 sunDirection;     // In scene space; the moon is opposite
uniform vec3 casterDirection;  // Towards whichever of the two casts shadows
uniform vec2 pixelSize;        // In texture coordinates, as is the jitter
uniform vec2 temporalJitter;
uniform vec2 screenSkyShare;  // Of that buffer's sides, how much is in use
uniform float groundWetness;  // `wetness`, but 0 where it snows or never rains
uniform float skyFill;        // By eye: how much the sky's light is lifted, under a low sun
uniform float dailyCover;     // What today's weather adds to the cloud cover
uniform float storminess;     // 1 in a thunderstorm
uniform float mistAmount;     // From 0 to about 1, by the hour and the biome
uniform float hazeDensity;    // Of the Overworld
uniform float eyeDaylight;    // The sky light at the eye, from 0 to 1, changing slowly
uniform float coldness;       // 1 in a biome where it snows
uniform float diveAmount;     // isEyeInWater, changing slowly
uniform vec4 lightning;       // A bolt's place in the scene, and its brightness
#endif

// The values of isEyeInWater.
const int IN_WATER = 1;
const int IN_LAVA = 2;
const int IN_POWDER_SNOW = 3;
