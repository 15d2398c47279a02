// How much of the key light reaches a point. Every kind of surface asks keyShadow().

#if !defined LIGHT_SHADOW_GLSL
#define LIGHT_SHADOW_GLSL

#include "/lib/light/shadow_filter.glsl"
#include "/lib/sky/cloud_shadow.glsl"
#include "/lib/water/medium.glsl"
#include "/lib/water/waves.glsl"

struct Shadow {
    vec3 transmittance;
    float thickness;  // Blocks from the point to whatever shades it
};

#if defined TRANSLUCENT_SHADOWS
    #define CASTER_MAP shadowtex0
#else
    #define CASTER_MAP shadowtex1
#endif

// In blocks: the widest penumbra that this quality has the samples to fill.
const float WIDEST_PENUMBRA = 0.15 * float(1 + SHADOW_QUALITY);

// The least radius, in blocks, over which the shadow at `position` is blurred.
float narrowestPenumbra(Receiver receiver, vec3 position) {
    float footprint = length(position) * pixelAngle();
#if defined STUDIO
    return 0.5 * max(8.0 * footprint, 4.0 / receiver.texelsPerBlock.x);
#else
    return footprint;
#endif
}

// What a translucent caster lets through. `gap` is the way from it to `position`, in blocks.
vec3 casterTransmittance(vec4 caster, vec3 position, float gap) {
    if (caster.a < 0.5 * (MAX_CASTER_OPACITY + WATER_CASTER)) {
        return mix(vec3(1.0), srgbToLinear(caster.rgb), caster.a / MAX_CASTER_OPACITY);
    }

    float depth = gap * keyDirection().y;
    vec3 transmittance = waterTransmittance(caster.rgb, refractedPath(depth, keyDirection().y));
#ifdef WATER_CAUSTICS
    vec2 entry = (position + cameraPosition + keyDirection() * gap).xz;
    transmittance *= waveCaustics(entry, depth, length(position) * pixelAngle());
#endif
    return transmittance;
}

// What the casters that hide the receiver let through, judged at one random place in the penumbra.
// Returns false if they are all opaque there.
bool findTranslucentCaster(Receiver receiver, vec3 position, float radius, float noise,
                           out vec3 transmittance) {
    transmittance = vec3(0.0);
    vec2 spoke =
        max(radius * receiver.texelsPerBlock.x, MIN_FILTER_TEXELS) * unitCircle(TAU * noise);
    // If one side of the penumbra misses the caster, the other will not.
    for (int side = -1; side <= 1; side += 2) {
        vec2 texel = floor(receiver.texel + spoke * float(side)) + 0.5;
        float casterDepth = texelFetch(shadowtex0, ivec2(texel), 0).r;
        float gap =
            (receiver.depth + dot(texel - receiver.texel, receiver.depthSlope) - casterDepth) /
            shadowDepthPerBlock();
        if (gap <= 0.0) continue;

        vec4 caster = texelFetch(shadowcolor0, ivec2(texel), 0);
        if (caster.a == 0.0) continue;

        transmittance = casterTransmittance(caster, position, gap);
        return true;
    }
    return false;
}

Shadow mappedShadow(vec3 position, vec3 normal, float noise) {
    Receiver receiver = receiverAt(position, normal);
    float radius = narrowestPenumbra(receiver, position);

#if SHADOW_QUALITY == 0
    float blocked = blockedShare(CASTER_MAP, receiver, radius, noise);
    Shadow shadow = Shadow(vec3(1.0 - blocked), blocked);
#else
    // Most points are plainly lit or plainly shaded, and need no filter.
    Blockers blockers = searchBlockers(CASTER_MAP, receiver, max(WIDEST_PENUMBRA, radius), noise);
    if (blockers.share == 0.0) return Shadow(vec3(1.0), 0.0);

    radius = max(radius, min(blockers.gap * keySpread(), WIDEST_PENUMBRA));
    float blocked = blockers.share == 1.0 ? 1.0 : blockedShare(CASTER_MAP, receiver, radius, noise);
    Shadow shadow = Shadow(vec3(1.0 - blocked), blockers.gap * blocked);
#endif

#ifdef TRANSLUCENT_SHADOWS
    vec3 tint;
    if (blocked > 0.0 && findTranslucentCaster(receiver, position, radius, noise, tint)) {
        // What the map of opaque casters does not block is only tinted.
        shadow.transmittance +=
            tint * saturate(blocked - blockedShare(shadowtex1, receiver, radius, noise));
    }
#endif
    return shadow;
}

// `normal` is the geometry's, on the side that the light falls on.
Shadow keyShadow(vec3 position, vec3 normal, float skyLight, float noise) {
    // Where the map ends, only full sky light is taken to mean a clear view of the light.
#if defined HAS_ATMOSPHERE
    Shadow shadow = Shadow(vec3(smoothstep(0.8, 0.97, skyLight)), 1.0);
#else
    Shadow shadow = Shadow(vec3(1.0), 1.0);
#endif

#if defined HAS_SHADOW_MAP
    float mapped = ramp(0.98 * shadowDistance, 0.85 * shadowDistance, length(position));
    if (mapped > 0.0) {
        Shadow fromMap = mappedShadow(position, normal, noise);
        shadow.transmittance = mix(shadow.transmittance, fromMap.transmittance, mapped);
        shadow.thickness = mix(shadow.thickness, fromMap.thickness, mapped);
    }
#endif
    return shadow;
}

// What dims the key light before it comes near any caster in the map.
float keyExposure(vec3 position, float skyLight) {
    float exposure = 1.0;
#if defined HAS_ATMOSPHERE
    // The game culls the ground above a cave from the map, so the sun would shine into it. Deep
    // water has no sky light either, but is in the map.
    if (isEyeInWater != IN_WATER) exposure = smoothstep(0.04, 0.2, skyLight);
#endif
#if defined HAS_CLOUD_SHADOWS
    exposure *= cloudShadow(position);
#endif
    return exposure;
}

#endif
