// The light that reaches a surface from all around it, rather than from one direction.

#if !defined LIGHT_AMBIENT_GLSL
#define LIGHT_AMBIENT_GLSL

#include "/lib/light/environment.glsl"
#include "/lib/light/key_direction.glsl"
#include "/lib/light/local_lights.glsl"
#include "/lib/sky/phase.glsl"
#include "/lib/surface/material.glsl"

// The share of the sky's light that is left, given how much of the key direction is seen.
float skyShadow(float keyVisibility) {
    float darkness = skyKeyFraction() * keyPresence();
#if defined STUDIO
    darkness *= percent(STUDIO_SHADOW_DARKNESS);
#endif
    return 1.0 - saturate(darkness) * (1.0 - keyVisibility);
}

// Occlusion, less the light that bounces back out of the crease. Jimenez et al. 2016, "Practical
// Realtime Strategies for Accurate Indirect Occlusion".
vec3 bouncedOcclusion(float occlusion, vec3 albedo) {
    vec3 a = 2.0404 * albedo - 0.3324;
    vec3 b = -4.7951 * albedo + 0.6417;
    vec3 c = 2.7552 * albedo + 0.6903;
    return max(vec3(occlusion), ((occlusion * a + b) * occlusion + c) * occlusion);
}

// The sky as a surface mirrors it. Traced reflections take this out again where they hit.
vec3 mirroredSky(Surface surface, float roughness, vec3 v) {
    vec3 sky = skyIrradiance(surface.normal);
#ifdef SKY_REFLECTIONS
    // Most blocks are so rough that the light on their normal is all but the same.
    float gloss = ramp(0.75, 0.6, roughness);
    #if defined HAS_ATMOSPHERE
    // Under a roof, a floor mirrors walls and not the bright horizon.
    gloss *= ramp(0.8, 0.97, surface.light.y);
    #endif
    if (gloss > 0.0) sky = mix(sky, skyReflection(surface.normal, v, roughness), gloss);
#endif
    return sky * skyExposure(surface.light.y) * surface.occlusion;
}

// Under a low sun the land is far darker than the sky. The eye lifts it, and one exposure cannot.
float skyFill() {
#if defined HAS_ATMOSPHERE
    return mix(1.7, 1.1, smoothstep(0.1, 0.4, abs(sunDirection.y)));
#else
    return 1.0;
#endif
}

// What falls on something at this light level, from all sides alike: irradiance over pi.
vec3 surroundingLight(vec2 light) {
    return (skyAmbient() + keyLight() * ISOTROPIC_PHASE) * skyExposure(light.y) +
           blockLight(light.x) + minimumLight();
}

#endif
