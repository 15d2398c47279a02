// Works out what is the same for every pixel of the tone map, or is linear across them.

#include "/lib/common.glsl"
#include "/lib/geometry/fullscreen.glsl"
#include "/lib/post/tone.glsl"
#include "/lib/water/eye.glsl"

flat out float exposure;
flat out float bloomShare;  // Of the light that a lens, smoke or water spreads around

// The line of sight as the last frame saw it, in clip space: its start, and a block of its depth.
flat out vec3 previousEye;
out vec3 previousRay;

#if defined NETHER
const float BLOOM_IN_AIR = 0.08;
#else
const float BLOOM_IN_AIR = 0.04;
#endif
const float BLOOM_IN_WATER = 0.1;

void main() {
    coverTarget();
    exposure = sceneExposure();
    // Lamps glow more to an eye that is used to the dark.
    float inAir = max(BLOOM_IN_AIR, 0.11 * ramp(1.5, 5.0, exposure));
    bloomShare = mix(inAir, BLOOM_IN_WATER, submersion(storedEye())) * percent(BLOOM_STRENGTH);
    previousEye = previousClip(vec4(sceneEye(), 1.0));
    previousRay = previousClip(vec4(mat3(gbufferModelViewInverse) * viewRay(uv), 0.0));
}
