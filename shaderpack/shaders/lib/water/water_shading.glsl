// The look of water from above, from below, and from within.

#if !defined WATER_WATER_SHADING_GLSL
#define WATER_WATER_SHADING_GLSL

#include "/lib/core/depth.glsl"
#include "/lib/light/local_lights.glsl"

#include "/lib/sky/fog.glsl"
#include "/lib/sky/phase.glsl"
#include "/lib/surface/wetness.glsl"
#include "/lib/water/eye.glsl"
#include "/lib/water/marker.glsl"
#include "/lib/water/medium.glsl"
#include "/lib/water/waves.glsl"

// No light comes back from further through water than this.
const float LONGEST_WATER_PATH = 256.0;

// One pixel's line of sight.
struct Sight {
    vec2 uv;
    vec3 direction;        // Scene space
    float lengthPerDepth;  // Turns a depth along the view axis into a distance along the ray
    float litAir;          // The mean share of the key light that reaches the air along it
    float litWater;        // And the water that the eye is in
};

// What the opaque scene shows at some place on screen.
struct Backdrop {
    vec3 radiance;
    float depth;
};

Backdrop backdropAt(vec2 uv) {
    Backdrop backdrop = Backdrop(textureLod(opaqueScene, uv, 0.0).rgb, opaqueDepth(uv));
#if defined HAS_LATE_ENTITIES
    float nearness = texelFetch(opaqueScene, ivec2(uv * screenSize()), 0).a;
    if (nearness > 0.0) backdrop.depth = min(backdrop.depth, 1.0 / nearness);
#endif
    return backdrop;
}

vec3 positionAt(Sight sight, float depth) {
    return sceneEye() + sight.direction * sight.lengthPerDepth * depth;
}

vec3 throughAir(vec3 radiance, Sight sight, float depth) {
    return throughAir(radiance, sight.direction, depth * sight.lengthPerDepth, sight.uv,
                      sight.litAir);
}

// The backdrop as the waves bend it. Only what lies beyond the surface may be bent into view.
Backdrop refractedBackdrop(Sight sight, Backdrop straight, WaterMarker marker, vec3 normal,
                           float strength) {
#ifdef WATER_REFRACTION
    // A ray turns by a quarter of the slope, and the picture shifts by that times the way it has
    // left to go. The way is capped, or deep water would scramble its floor.
    float remaining = min(straight.depth - marker.depth, 3.0);
    vec2 tilt = (mat3(gbufferModelView) * (normal - marker.faceNormal)).xy;
    vec2 lens = 0.5 * vec2(gbufferProjection[0][0], gbufferProjection[1][1]);
    vec2 uv = sight.uv - strength * 0.7 * tilt * lens * remaining / (marker.depth + remaining);
    if (isOnScreen(uv)) {
        // A whole texel, so that filtering cannot bring in a neighbour that the test has not seen.
        Backdrop bent = backdropAt(pixelCentre(uv));
        bool isWater = waterMarkerAt(uv).isPresent;
        if (isWater && bent.depth > marker.depth) return bent;
    }
#endif
    return straight;
}

// What a block of water just below the surface scatters to an eye that looks in `direction`.
vec3 waterSurfaceLight(vec3 direction, float exposure, float lit) {
    vec3 towardsLight = -refract(-keyDirection(), UP, 1.0 / WATER_INDEX);
    vec3 beam = keyLight() * keyEnteringWater() * lit;
    // A low sun's light is spread thinly over the surface, which leaves the depths to the sky.
    float slant = max(keyDirection().y, 0.0) / towardsLight.y;
    vec3 even = 0.8 * ISOTROPIC_PHASE * slant * beam + 0.6 * skyAmbient() * skyFill;
    float onwards = phaseHenyeyGreenstein(dot(direction, towardsLight), SILT_ANISOTROPY);
    return WATER_SCATTERING * (even * exposure + minimumLight()) +
           SILT_SCATTERING * onwards * exposure * beam;
}

// `radiance` after `pathLength` blocks of water, on a ray that starts `depth` below the surface.
vec3 throughWater(vec3 radiance, vec3 tint, vec3 direction, float depth, float pathLength,
                  float exposure, float lit) {
    pathLength = clamp(pathLength, 0.0, LONGEST_WATER_PATH);
    return radiance * waterTransmittance(tint, pathLength) +
           waterMurk(tint, waterSurfaceLight(direction, exposure, lit), depth, -direction.y,
                     pathLength);
}

// Under water, the edge of the world and the void beyond it are only more water.
vec3 submergedRadiance(Sight sight, Backdrop backdrop, vec3 tint, float startDepth,
                       float startDistance, float exposure) {
    float pathLength = backdrop.depth * sight.lengthPerDepth - startDistance;
    pathLength = mix(pathLength, LONGEST_WATER_PATH,
                     square(borderOpacity(positionAt(sight, backdrop.depth))));
    return throughWater(backdrop.radiance, tint, sight.direction, startDepth, pathLength, exposure,
                        sight.litWater);
}

// A ray that a wave sends downwards would meet the next wave and go up again.
vec3 mirroredDirection(vec3 direction, vec3 normal, WaterMarker marker) {
    direction = reflect(direction, normal);
    if (marker.faceNormal.y > 0.5) direction.y = abs(direction.y);
    return direction;
}

// The sun or moon on the waves. Most water has none to speak of.
vec3 waterGlint(Sight sight, vec3 position, WaterSurface water, WaterMarker marker) {
#if defined SHADOW_CASTING_LIGHT
    // No wave is steep enough to mirror the light from further off than this.
    const float STEEPEST_COSINE = 0.88;
    vec3 l = keyDirection();
    vec3 halfway = l - sight.direction;
    if (marker.keyVisibility > 0.0 &&
        dot(marker.faceNormal, halfway) > STEEPEST_COSINE * length(halfway)) {
        SpecularLobe lobe =
            specularLobe(water.normal, -sight.direction, l, water.roughness, vec3(WATER_F0));
        // Light that comes through an overcast sky has no disc to mirror.
        float visibility = marker.keyVisibility * (1.0 - rainStrength);
        return highlight(lobe, keyLight() * saturate(dot(water.normal, l))) * visibility;
    }
#endif
    return vec3(0.0);
}

// Waves that lean away from the eye are hidden behind those that lean towards it.
vec3 visibleNormal(vec3 normal, vec3 direction, vec3 faceNormal) {
    float shortfall = 0.5 * dot(-direction, faceNormal) - dot(-direction, normal);
    return normalize(normal - direction * max(shortfall, 0.0));
}

vec3 waterFromAbove(Sight sight, Backdrop straight, WaterMarker marker, Eye eye) {
    vec3 position = positionAt(sight, marker.depth);
    WaterSurface water = waterSurface(position, marker.faceNormal, 1.0);
#if defined HAS_ATMOSPHERE
    if (groundWetness * rainStrength > 0.0 && marker.depth < RIPPLE_DISTANCE &&
        marker.skyLight > 0.9) {
        water.normal = normalize(
            water.normal +
            groundWetness * (puddleNormal(position.xz + cameraPosition.xz, marker.depth) - UP));
    }
#endif
    vec3 normal = visibleNormal(water.normal, sight.direction, marker.faceNormal);
    float exposure = skyExposure(marker.skyLight);

    // The surface fades as the eye comes down to it, to meet the view from just beneath.
    float surfaceDistance = marker.depth * sight.lengthPerDepth;
    float presence = max(smoothRamp(0.0, -0.5 * SUBMERSION_DEPTH, eye.depth),
                         smoothstep(2.0, 12.0, surfaceDistance));

    Backdrop floorBelow = refractedBackdrop(sight, straight, marker, normal, presence);
    // Nothing records where a ray leaves water again. Through a side, it may only be a waterfall.
    const float DEEPEST_THROUGH_SIDE = 5.0;
    if (marker.faceNormal.y < 0.5) {
        floorBelow.depth = min(floorBelow.depth, marker.depth + DEEPEST_THROUGH_SIDE);
    }
    // By eye: from above, water is a little cloudier, or shallows would not show at all.
    floorBelow.depth +=
        presence * min(0.7 * (floorBelow.depth - marker.depth) + 0.4 / sight.lengthPerDepth, 8.0);
    vec3 beneath =
        submergedRadiance(sight, floorBelow, marker.tint, 0.0, surfaceDistance, exposure);

    vec3 mirrored = skyMap(mirroredDirection(sight.direction, normal, marker)).rgb * exposure;
#ifdef SSR
    vec4 traced = textureLod(waterReflections, sight.uv, 0.0);
    mirrored = mirrored * (1.0 - traced.a) + traced.rgb;
#endif
    float fresnel = fresnelDielectric(saturate(dot(normal, -sight.direction)), WATER_INDEX);
    vec3 radiance = mix(beneath, mirrored, fresnel * presence) +
                    waterGlint(sight, position, water, marker) * presence;
    return throughAir(radiance, sight, marker.depth);
}

// How much daylight the water around the eye gets. Sky light falls by a level for each block of
// water, which the murk already accounts for.
float submergedExposure(Eye eye) {
    return skyExposure(saturate(eyeSkyLight() + (eye.depth + 1.0) / 15.0));
}

// What the underside of the surface mirrors. Nothing is traced, so a pale floor stands in for the
// real one; the waves show as they turn the ray towards it and away.
vec3 mirroredDepths(vec3 direction, vec3 tint, float exposure) {
    const float FLOOR_DEPTH = 5.0;
    const float FLOOR_ALBEDO = 0.45;

    vec3 daylight = (keyLight() * keyDirection().y / PI + skyAmbient() * skyFill) * exposure;
    vec3 floorRadiance = FLOOR_ALBEDO * daylight * waterTransmittance(tint, FLOOR_DEPTH);
    return throughWater(floorRadiance, tint, direction, 0.0, FLOOR_DEPTH / max(-direction.y, 1e-3),
                        exposure, 1.0);
}

// The sky is squeezed into Snell's window, and beyond its edge the surface mirrors the depths.
vec3 waterFromBelow(Sight sight, Backdrop straight, WaterMarker marker, Eye eye) {
    float submerged = submersion(eye);
    vec3 position = positionAt(sight, marker.depth);
    vec3 normal = visibleNormal(waterSurface(position, marker.faceNormal, 1.0).normal,
                                sight.direction, marker.faceNormal);
    float index = mix(1.0, WATER_INDEX, submerged);
    float fresnel = fresnelDielectric(saturate(dot(normal, -sight.direction)), 1.0 / index);

    vec3 above = vec3(0.0);
    if (fresnel < 1.0) {
        Backdrop backdrop = refractedBackdrop(sight, straight, marker, normal, submerged);
        if (backdrop.depth < SKY_DEPTH) {
            above = throughAir(backdrop.radiance, sight, backdrop.depth);
        } else {
            // The refracted sky takes over while it still agrees with the one on screen.
            vec3 refracted = normalize(refract(sight.direction, normal, index) + 1e-4 * UP);
            vec4 sky = skyMap(vec3(refracted.x, max(refracted.y, 0.03), refracted.z));
            vec3 refractedSky = sky.rgb + sky.a * skyDetail(refracted, vec3(0.0));
            above = mix(backdrop.radiance, refractedSky, smoothstep(0.0, 0.25, submerged));
        }
    }

    // Squeezed into a narrower cone, the light from above is brighter by the square of the index.
    float exposure = submergedExposure(eye);
    vec3 depths = mirroredDepths(reflect(sight.direction, normal), marker.tint, exposure);
    return throughWater(mix(above * square(index), depths, fresnel), eye.tint, sight.direction,
                        max(eye.depth, 0.0), marker.depth * sight.lengthPerDepth, exposure,
                        sight.litWater);
}

// A ray that starts in water and meets no marked surface.
vec3 waterWithin(Sight sight, Backdrop backdrop, Eye eye) {
    float depth = max(eye.depth, 0.0);
    float toSurface = depth / max(sight.direction.y, 1e-4);
    // Only the near plane can hide a surface so close. The ray is in air from there on.
    if (sight.direction.y > 0.0 && toSurface < 4.0 * near * sight.lengthPerDepth) {
        return throughAir(backdrop.radiance, sight, backdrop.depth);
    }
    return submergedRadiance(sight, backdrop, eye.tint, depth, 0.0, submergedExposure(eye));
}

// Whether the near plane may have cut away the surface between the eye and a sunken backdrop.
bool entersUnseen(Sight sight, Backdrop backdrop, Eye eye) {
    const float NEAR_PLANE_REACH = 0.15;
    float sunkBy = eye.restLevel - cameraPosition.y - positionAt(sight, backdrop.depth).y;
    return eye.nearness > 0.0 && eye.depth > -NEAR_PLANE_REACH && sunkBy > NEAR_PLANE_REACH;
}

// Everything opaque at one pixel, seen through whatever water and air lie before it.
vec3 sceneThroughMedia(Sight sight, Backdrop backdrop, WaterMarker marker, Eye eye) {
    // What counts is where the ray crosses the near plane, since nothing nearer is drawn.
    bool startsInWater = eye.depth > sight.direction.y * sight.lengthPerDepth * near;

    if (marker.isPresent) {
        // At the wave line, the side of the surface that was drawn is the surer sign.
        bool isAtWaveLine = abs(eye.depth) < SUBMERSION_DEPTH && abs(marker.faceNormal.y) > 0.5;
        bool isFromBelow = isAtWaveLine ? marker.faceNormal.y < 0.0 : startsInWater;
        return isFromBelow ? waterFromBelow(sight, backdrop, marker, eye)
                           : waterFromAbove(sight, backdrop, marker, eye);
    }
    if (eye.depth > -SUBMERSION_DEPTH && (startsInWater || entersUnseen(sight, backdrop, eye))) {
        return waterWithin(sight, backdrop, eye);
    }
    if (backdrop.depth >= SKY_DEPTH) return backdrop.radiance;
    return throughAir(backdrop.radiance, sight, backdrop.depth);
}

#endif
