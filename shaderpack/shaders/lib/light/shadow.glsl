// How much of the key light reaches a point. Every kind of surface asks keyShadow().

#if !defined LIGHT_SHADOW_GLSL
#define LIGHT_SHADOW_GLSL

#include "/lib/light/shadow_filter.glsl"
#include "/lib/sky/cloud_shadow.glsl"
#include "/lib/surface/material.glsl"
#include "/lib/water/caustics.glsl"
#include "/lib/water/medium.glsl"

struct Shadow {
    vec3 transmittance;
    float thickness;  // Blocks from the point to whatever shades it
};

const Shadow FULL_SHADOW = Shadow(vec3(0.0), 100.0);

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

// How far the caster in `texel` lies in front of the receiver's plane, in blocks.
float casterGap(Receiver receiver, ivec2 texel) {
    float plane = receiver.depth + dot(vec2(texel) + 0.5 - receiver.texel, receiver.depthSlope);
    return (plane - texelFetch(shadowtex0, texel, 0).r) / shadowDepthPerBlock();
}

bool isWaterCaster(vec4 caster) {
    return caster.a > 0.5 * (MAX_CASTER_OPACITY + WATER_CASTER);
}

// What reaches `position` through `gap` blocks of water.
vec3 waterShade(vec3 tint, vec3 position, float gap) {
    float depth = gap * keyDirection().y;
    vec3 transmittance = waterTransmittance(tint, refractedPath(depth, keyDirection().y));
#ifdef WATER_CAUSTICS
    #if defined BEFORE_TRANSLUCENTS
    vec2 entry = (position + cameraPosition + keyDirection() * gap).xz;
    transmittance *= waveCaustics(entry, depth, length(position) * pixelAngle());
    #endif
#endif
    return transmittance;
}

vec3 glassTransmittance(vec4 caster) {
    return mix(vec3(1.0), srgbToLinear(caster.rgb), caster.a / MAX_CASTER_OPACITY);
}

// What the glass that hides the receiver lets through, judged at a random place in the penumbra.
// Black if there is none.
vec3 glassShade(Receiver receiver, float radius, float noise) {
    vec2 spoke =
        max(radius * receiver.texelsPerBlock.x, MIN_FILTER_TEXELS) * unitCircle(TAU * noise);
    // Of three spokes, one meets any straight caster that covers a fifth of the penumbra.
    vec2 turn = unitCircle(TAU / 3.0);
    for (int i = 0; i < 3; ++i) {
        ivec2 texel = ivec2(receiver.texel + spoke);
        vec4 caster = texelFetch(shadowcolor0, texel, 0);
        if (caster.a > 0.0 && casterGap(receiver, texel) > 0.0) {
            // Water only shades what is straight behind it.
            return isWaterCaster(caster) ? vec3(1.0) : glassTransmittance(caster);
        }
        spoke = mat2(turn, -turn.y, turn.x) * spoke;
    }
    return vec3(0.0);
}

// The soft shadow of `casters`, at least `radius` blocks in half-width.
Shadow filteredShadow(int casters, Receiver receiver, float radius, float noise) {
#if SHADOW_QUALITY == 0
    bool isDeep = false;
    float blocked = blockedShare(casters, receiver, radius, isDeep, noise);
    Shadow shadow = Shadow(vec3(1.0 - blocked), blocked);
#else
    // Most points are plainly lit, and need no filter.
    Blockers blockers = searchBlockers(casters, receiver, max(WIDEST_PENUMBRA, radius), noise);
    if (blockers.share == 0.0) return Shadow(vec3(1.0), 0.0);

    radius = max(radius, min(blockers.gap * keySpread(), WIDEST_PENUMBRA));
    // Deep shadow is still filtered, or light that falls between the probes would be speckled.
    bool isDeep = blockers.share == 1.0;
    float blocked = blockedShare(casters, receiver, radius, isDeep, noise);
    Shadow shadow = Shadow(vec3(1.0 - blocked), blockers.gap * blocked);
#endif

    if (casters == ALL_CASTERS && blocked > 0.0) {
        vec3 tint = glassShade(receiver, radius, noise);
        // What opaque casters do not block is only tinted.
        if (tint != vec3(0.0)) {
            float opaque = blockedShare(OPAQUE_CASTERS, receiver, radius, isDeep, noise);
            shadow.transmittance += tint * saturate(blocked - opaque);
        }
    }
    return shadow;
}

Shadow mappedShadow(vec3 position, vec3 normal, float noise) {
    Receiver receiver = receiverAt(position, normal);
    float radius = narrowestPenumbra(receiver, position);
#ifdef TRANSLUCENT_SHADOWS
    vec4 caster = texelFetch(shadowcolor0, ivec2(receiver.texel), 0);
    #if defined BEFORE_TRANSLUCENTS
    // Water meets its shores, so its shadow has no edge to filter.
    float gap = isWaterCaster(caster) ? casterGap(receiver, ivec2(receiver.texel)) : 0.0;
    int filtered = gap > 0.0 ? OPAQUE_CASTERS : ALL_CASTERS;
    #else
    // On a translucent surface the edge of a tint hardly shows, and filtering it slows all water.
    float gap = caster.a > 0.0 ? casterGap(receiver, ivec2(receiver.texel)) : 0.0;
    int filtered = OPAQUE_CASTERS;
    #endif

    Shadow shadow = filteredShadow(filtered, receiver, radius, noise);
    shadow.thickness = max(shadow.thickness, gap);
    if (gap > 0.0 && shadow.transmittance.g > 0.0) {
        shadow.transmittance *= isWaterCaster(caster) ? waterShade(caster.rgb, position, gap)
                                                      : glassTransmittance(caster);
    }
    return shadow;
#else
    return filteredShadow(OPAQUE_CASTERS, receiver, radius, noise);
#endif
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

// The game culls the ground above a cave from the map, so the sun would shine into it. Deep water
// has no sky light either, but is in the map.
float aboveGround(float skyLight) {
#if defined HAS_ATMOSPHERE
    if (isEyeInWater != IN_WATER) return smoothstep(0.04, 0.2, skyLight);
#endif
    return 1.0;
}

// What dims the key light before it comes near any caster in the map.
float keyExposure(vec3 position, float skyLight) {
    float exposure = aboveGround(skyLight);
#if defined HAS_CLOUD_SHADOWS
    exposure *= cloudShadow(position);
#endif
    return exposure;
}

// The key light's shadow, looked up only where that light could arrive. A surface that `isThin`
// can be lit from behind.
Shadow shadowOn(vec3 position, vec3 faceNormal, bool isThin, float skyLight, float noise) {
#if defined SHADOW_CASTING_LIGHT
    float facing = dot(faceNormal, keyDirection());
    if ((facing > 0.0 || isThin) && aboveGround(skyLight) > 0.0) {
        return keyShadow(position, facing < 0.0 ? -faceNormal : faceNormal, skyLight, noise);
    }
    return FULL_SHADOW;
#else
    return Shadow(vec3(1.0), 0.0);
#endif
}

Shadow shadowOn(Surface surface, float noise) {
    return shadowOn(surface.position, surface.faceNormal, subsurfaceOf(surface.channels) > 0.0,
                    surface.light.y, noise);
}

#endif
