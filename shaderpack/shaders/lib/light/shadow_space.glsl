// Where things are in the shadow map. Light space is in blocks, with +z towards the light.

#if !defined LIGHT_SHADOW_SPACE_GLSL
#define LIGHT_SHADOW_SPACE_GLSL

#include "/lib/light/key_direction.glsl"

// The map gives more of its texels to what is near: its middle is magnified 1 / (1 - this) times.
const float SHADOW_DISTORTION = 0.85;

// Widens the loader's depth range, so that far hills still cast shadows under a low sun.
const float SHADOW_DEPTH_SQUEEZE = 0.25;

// How much of the texture's width and height the map takes up. The mirrored view has the rest.
#if defined HAS_ENTITY_MIRROR
const float SHADOW_MAP_SHARE = 0.75;
#else
const float SHADOW_MAP_SHARE = 1.0;
#endif

// Texels of a cut-out texture that are clearer than this cast no shadow.
const float CASTER_ALPHA_CUTOFF = 0.1;

// casterColors's alpha is a caster's opacity, scaled to stop short of the code for water.
// It is 0 for opaque casters, which are told by their depth alone.
const float MIN_CASTER_OPACITY = 1.0 / 255.0;
const float MAX_CASTER_OPACITY = 254.0 / 255.0;
const float WATER_CASTER = 1.0;

mat3 sceneToLightRotation() {
#if defined STUDIO
    return transpose(basisAround(keyDirection()));
#else
    return mat3(shadowModelView);
#endif
}

// Before distortion: from -1 to 1 over the shadow distance.
vec3 sceneToShadowClip(vec3 scene) {
    vec3 clip =
        transform(shadowProjection, sceneToLightRotation() * scene + shadowModelView[3].xyz);
    return vec3(clip.xy, clip.z * SHADOW_DEPTH_SQUEEZE);
}

// The change in the map's depth for each block away from the light.
float shadowDepthPerBlock() {
    return -0.5 * shadowProjection[2][2] * SHADOW_DEPTH_SQUEEZE;
}

float distortionDivisor(vec2 clip) {
    return mix(1.0, length(clip), SHADOW_DISTORTION);
}

vec3 distortShadowClip(vec3 clip) {
    return vec3((clip.xy / distortionDivisor(clip.xy) + 1.0) * SHADOW_MAP_SHARE - 1.0, clip.z);
}

bool isInShadowMap(vec2 texel) {
    return texel.y < SHADOW_MAP_SHARE * float(shadowMapResolution);
}

// Texels per block, away from the map's middle and around it. These are the two eigenvalues of the
// derivative of distortShadowClip().
vec2 shadowTexelsPerBlock(vec2 clip) {
    float divisor = distortionDivisor(clip);
    float undistorted =
        0.5 * SHADOW_MAP_SHARE * float(shadowMapResolution) * shadowProjection[0][0];
    return undistorted * vec2((1.0 - SHADOW_DISTORTION) / square(divisor), 1.0 / divisor);
}

#endif
