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
    float darkness = skyKeyFraction();
#if defined STUDIO
    darkness *= percent(STUDIO_SHADOW_DARKNESS);
#endif
    return 1.0 - saturate(darkness) * (1.0 - keyVisibility);
}

// Occlusion, less the light that bounces back out of the crease. Jimenez et al. 2016, "Practical
// Realtime Strategies for Accurate Indirect Occlusion".
vec3 bouncedOcclusion(float occlusion, vec3 albedo) {
    // The paper's cubic is linear in the albedo, so it is worked out once for all three channels.
    vec2 terms = (occlusion * vec2(2.0404, -0.3324) + vec2(-4.7951, 0.6417)) * occlusion;
    terms = (terms + vec2(2.7552, 0.6903)) * occlusion;
    return max(vec3(occlusion), terms.x * albedo + terms.y);
}

// The sky's light on a surface, as irradiance over pi, before cover dims it.
vec3 diffuseSky(Surface surface) {
    vec3 sky = skyIrradiance(surface.normal);
#if defined HAS_ATMOSPHERE
    // Some of the blue is taken out, which the eye discounts in the shade by day.
    sky = skyFill * mix(sky, vec3(luminance(sky)),
                        0.22 * saturate(8.0 * sunDirection.y) * (1.0 - rainStrength));
    // By eye: the land around hides the bright horizon from a wall, and no two walls are lit alike.
    sky *= 0.86 + 0.2 * surface.normal.y + 0.12 * (abs(surface.normal.z) - abs(surface.normal.x));
    // Most of what comes in under a roof has bounced off the sunlit ground, and is no longer blue.
    float bounced = 0.6 * ramp(0.97, 0.75, surface.light.y);
    if (bounced > 0.0) sky = mix(sky, luminance(sky) * groundBounceTint(), bounced);
#endif
    return sky;
}

// The sky as a surface mirrors it.
vec3 mirroredSky(Surface surface, float roughness, vec3 v) {
    vec3 sky = diffuseSky(surface);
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

#if !defined IN_VOXY
// Irradiance over pi, from a bolt and from the clouds that it lights up.
vec3 lightningLight(Surface surface) {
    const float BOLT_MIDDLE = 40.0;
    vec3 toBolt = lightning.xyz + BOLT_MIDDLE * UP - surface.position;
    float facing = saturate(0.3 + 0.7 * dot(surface.normal, normalize(toBolt + 1e-3)));
    return LIGHTNING_COLOR * lightning.w * (0.1 + facing * 2500.0 / (2500.0 + dot(toBolt, toBolt)));
}
#endif

// What falls on something at this light level, from all sides alike: irradiance over pi.
vec3 surroundingLight(vec2 light) {
    return (skyAmbient() + keyLight() * ISOTROPIC_PHASE) * skyExposure(light.y) +
           blockLightColor() * blockLight(light.x) + minimumLight();
}

#endif
