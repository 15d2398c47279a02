// How much of the key light reaches a point. Every kind of surface asks keyShadow().

#if !defined LIGHT_SHADOW_GLSL
#define LIGHT_SHADOW_GLSL

#include "/lib/light/environment.glsl"
#include "/lib/light/shadow_filter.glsl"
#include "/lib/sky/cloud_shadow.glsl"
#include "/lib/surface/material.glsl"
#include "/lib/water/caustics.glsl"
#include "/lib/water/medium.glsl"

struct Shadow {
    vec3 transmittance;
    float thickness;  // Optical: one for each block from the point to whatever shades it
};

const Shadow FULL_SHADOW = Shadow(vec3(0.0), 100.0);

// In blocks: the widest penumbra that this quality has the samples to fill.
const float WIDEST_PENUMBRA = 0.15 * float(1 + SHADOW_QUALITY);

// The least radius, in blocks, over which the shadow at `position` is blurred.
float narrowestPenumbra(Receiver receiver, vec3 position) {
    float footprint = length(position) * pixelAngle();
#if defined STUDIO
    return 0.6 * max(8.0 * footprint, 4.0 / receiver.texelsPerBlock.x);
#else
    return footprint;
#endif
}

vec4 casterAt(vec3 place) {
    return texelFetch(casterColors, ivec2(saturate(place.xy) * (float(shadowMapResolution) - 0.01)),
                      0);
}

bool isWaterCaster(vec4 caster) {
    return caster.a > 0.5 * (MAX_CASTER_OPACITY + WATER_CASTER);
}

// What reaches `position` through `gap` blocks of water.
vec3 waterShade(vec3 tint, vec3 position, float gap) {
    float depth = gap * keyDirection().y;
    // By eye: what lies under water is wet, and so darker than it is on land, at any depth.
    const vec3 WET = vec3(0.52, 0.55, 0.67);
    vec3 transmittance = WET * waterTransmittance(tint, refractedPath(depth, keyDirection().y));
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

// What glass lets through, over a penumbra of `radius` blocks.
vec3 glassShade(Receiver receiver, float radius, vec2 turn) {
    const int TAPS = SHADOW_QUALITY == 3 ? 12 : 6;
    mat2x3 disc = discOnPlane(receiver, filterRadii(receiver, radius), turn);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < TAPS; ++i) {
        vec3 place = receiver.place + disc * discPoint(i, TAPS, 0.0);
        vec4 caster = casterAt(place);
        bool isGlass = caster.a > 0.0 && !isWaterCaster(caster) && casterGap(place) > 0.0;
        sum += isGlass ? glassTransmittance(caster) : vec3(1.0);
    }
    return sum / float(TAPS);
}

Shadow mappedShadow(vec3 position, vec3 normal, float noise) {
    Receiver receiver = receiverAt(position, normal);
    float radius = narrowestPenumbra(receiver, position);
    // The filter's grid looks the same after a quarter turn. More would only make stripes of the
    // noise.
    vec2 turn = unitCircle(0.25 * TAU * noise);
    vec2 fullTurn = unitCircle(TAU * noise);
#ifdef TRANSLUCENT_SHADOWS
    vec4 caster = casterAt(receiver.place);  // Early, so that it arrives with the first depths
#endif

    // Little light stops on water or glass, and far off no penumbra is wider than the least filter.
    Blockers blockers = Blockers(0.0, 0.0);
#if defined BEFORE_TRANSLUCENTS && SHADOW_QUALITY > 0
    float reach = max(WIDEST_PENUMBRA, radius);
    if (reach * receiver.texelsPerBlock.y > 3.0 * MIN_FILTER_TEXELS) {
        blockers = searchBlockers(receiver, reach, fullTurn);
        radius = max(radius, min(blockers.gap * keySpread(), WIDEST_PENUMBRA));
    } else {
        blockers.gap = max(casterGap(receiver.place), 0.0);
    }
#else
    blockers.gap = 1.0;
#endif
    float lit = litShare(receiver, radius, fract(blockers.share) == 0.0, turn);
    Shadow shadow = Shadow(vec3(lit), blockers.gap * (1.0 - lit));

#ifdef TRANSLUCENT_SHADOWS
    if (lit <= 0.0) return shadow;
    // Water meets its shores, so its shadow has no edge to filter.
    float gap = caster.a > 0.0 ? casterGap(receiver.place) : 0.0;
    shadow.thickness = max(shadow.thickness, gap);
    if (gap > 0.0 && isWaterCaster(caster)) {
        shadow.transmittance *= waterShade(caster.rgb, position, gap);
    } else if (blockers.share > 0.0 && (gap > 0.0 || lit > 0.99)) {
        shadow.transmittance *= glassShade(receiver, radius, fullTurn);
    } else if (gap > 0.0) {
        shadow.transmittance *= glassTransmittance(caster);
    }
#endif
    return shadow;
}

// How far the map counts at `position`: 1 inside it, and 0 beyond its end.
float mappedShare(vec3 position) {
    return ramp(0.98 * shadowDistance, 0.85 * shadowDistance, length(position));
}

// `normal` is the geometry's, on the side that the light falls on.
Shadow keyShadow(vec3 position, vec3 normal, float skyLight, float noise) {
    Shadow shadow = Shadow(vec3(openToSky(skyLight)), 1.0);

#if defined HAS_SHADOW_MAP
    float mapped = mappedShare(position);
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
        float exposure = keyExposure(position, skyLight);
        Shadow shadow =
            keyShadow(position, facing < 0.0 ? -faceNormal : faceNormal, skyLight, noise);
        return Shadow(shadow.transmittance * exposure, shadow.thickness - log(max(exposure, 1e-6)));
    }
    return FULL_SHADOW;
#else
    return Shadow(vec3(1.0), 0.0);
#endif
}

Shadow shadowOn(Surface surface, float noise) {
    vec3 position = surface.position;
#ifdef PIXEL_SHADOWS
    // To the middle of a texel of the game's textures, without leaving the face.
    const float TEXELS = 16.0;
    vec3 world = position + fract(cameraPosition) + 0.01 * surface.faceNormal;
    vec3 toMiddle = (0.5 - fract(world * TEXELS)) / TEXELS;
    position += toMiddle - surface.faceNormal * dot(toMiddle, surface.faceNormal);
    noise = 0.125;
#endif
    return shadowOn(position, surface.faceNormal, subsurfaceOf(surface.channels) > 0.0,
                    surface.light.y, noise);
}

#endif
