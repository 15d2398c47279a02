// How much of the key light reaches a point. Every kind of surface asks keyShadow().

#if !defined LIGHT_SHADOW_GLSL
#define LIGHT_SHADOW_GLSL

#include "/lib/light/shadow_filter.glsl"
#include "/lib/sky/cloud_field.glsl"
#include "/lib/water/medium.glsl"
#include "/lib/water/waves.glsl"

struct Shadow {
    vec3 transmittance;
    float thickness;  // Blocks from the point to the opaque thing that shades it
};

// The radius in blocks over which the shadow at `position` is blurred.
float penumbraRadius(Receiver receiver, vec3 position, float noise) {
    float pixelSize = length(position) * pixelAngle();
#if defined STUDIO
    float narrowest = 0.5 * max(8.0 * pixelSize, 4.0 / receiver.texelsPerBlock.x);
#else
    float narrowest = pixelSize;
#endif

#if SHADOW_QUALITY == 0
    return narrowest;
#else
    // The widest penumbra that this quality has the samples to fill.
    const float WIDEST = 0.2 * float(1 + SHADOW_QUALITY);
    #if defined TRANSLUCENT_SHADOWS
    float blockerDistance = searchBlockers(shadowtex0, receiver, WIDEST, noise);
    #else
    float blockerDistance = searchBlockers(shadowtex1, receiver, WIDEST, noise);
    #endif
    return max(min(blockerDistance * keySpread(), WIDEST), narrowest);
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

Shadow mappedShadow(vec3 position, vec3 normal, float noise) {
    Receiver receiver = receiverAt(position, normal);
    float radius = penumbraRadius(receiver, position, noise);
    Blockers opaque = filterBlockers(shadowtex1, receiver, radius, noise);
    Shadow shadow = Shadow(vec3(1.0 - opaque.share), opaque.gap / shadowDepthPerBlock());

#ifdef TRANSLUCENT_SHADOWS
    if (opaque.share > 0.99) return shadow;

    // Where the two maps agree at the receiver and all around it, nothing translucent is near.
    vec2 probe = receiver.texel + max(radius * receiver.texelsPerBlock.x, 1.0) * unitCircle(TAU * noise);
    vec2 uv = probe / float(shadowMapResolution);
    if (textureGather(shadowtex0, uv) == textureGather(shadowtex1, uv)) return shadow;

    // What only the map of all casters has is translucent. Its colour is read at its middle.
    Blockers every = filterBlockers(shadowtex0, receiver, radius, noise);
    float share = every.share - opaque.share;
    if (share < 0.01) return shadow;

    ivec2 middle = ivec2(receiver.texel + (every.offset - opaque.offset) / share);
    vec4 caster = texelFetch(shadowcolor0, clamp(middle, 0, shadowMapResolution - 1), 0);
    float gap = (every.gap - opaque.gap) / share / shadowDepthPerBlock();
    shadow.transmittance -= share * (1.0 - casterTransmittance(caster, position, gap));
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
#ifdef CLOUD_SHADOWS
    #if defined HAS_CLOUDS
    if (exposure > 0.0) exposure *= cloudShadow(position + cameraPosition, keyDirection());
    #endif
#endif
    return exposure;
}

#endif
