// Lights a surface. The lighting pass and the translucent programs share this.

#if !defined LIGHT_SHADING_GLSL
#define LIGHT_SHADING_GLSL

#include "/lib/light/ambient.glsl"
#include "/lib/light/local_lights.glsl"
#include "/lib/light/shadow.glsl"
#include "/lib/sky/phase.glsl"
#include "/lib/surface/environment_brdf.glsl"
#include "/lib/surface/material.glsl"

// The radiance of a white texel at full emission.
const float EMISSION_RADIANCE = 3.8;

// A dielectric this rough has a sheen so broad and faint that it would only grey its colour. Most
// blocks are, so leaving it out also saves much time.
const float MATTE_ROUGHNESS = 0.9;

// What the lighting pass finds around a surface on screen.
struct Nearby {
    vec4 bounce;      // Light from other surfaces, and the share of the surroundings that they hide
    vec4 reflection;  // Premultiplied by the confidence in it
    float heldLightVisibility;
};

const Nearby NOTHING_NEARBY = Nearby(vec4(0.0), vec4(0.0), 1.0);

// Kept apart because a translucent surface's opacity scales only the first.
struct Shading {
    vec3 diffuse;
    vec3 specular;
    vec3 reflectance;  // The share of its surroundings that the surface mirrors
};

// The share of its specular reflection that a material keeps.
float sheenOf(Material material) {
    if (material.metalness > 0.0)
        return 1.0 - scratchedShare(material.roughness);  // The rest is haze.
    // Leaves and blades hide each other's sheen, which a flat face does not.
    return ramp(MATTE_ROUGHNESS, 0.7, material.roughness) * (1.0 - 0.75 * material.subsurface);
}

void addDirectLight(inout Shading shading, Material material, vec3 n, vec3 v, vec3 l,
                    vec3 illuminance) {
    vec3 irradiance = illuminance * saturate(dot(n, l));
    vec3 fresnel = material.f0;
    if (sheenOf(material) > 0.0) {
        SpecularLobe lobe = specularLobe(n, v, l, material.roughness, material.f0);
        shading.specular += highlight(lobe, irradiance);
        fresnel = lobe.fresnel;
    }
    shading.diffuse +=
        (diffuseBrdf(material.albedo, material.metalness, fresnel) + material.haze / PI) *
        irradiance;
}

// Light that goes into a leaf and comes out again, mostly onwards.
vec3 subsurfaceScattering(Material material, float thickness, float viewCosine) {
    float phase = mix(ISOTROPIC_PHASE, phaseHenyeyGreenstein(viewCosine, 0.55), 0.5);
    return material.albedo * material.subsurface * 2.2 * phase * exp(-thickness);
}

// Returns how much of the key direction the surface sees, for the sky's light to use.
float addKeyLight(inout Shading shading, Surface surface, Material material, vec3 v,
                  Shadow shadow) {
#if defined SHADOW_CASTING_LIGHT
    bool isTranslucent = material.subsurface > 0.0;
    if (shadow.transmittance == vec3(0.0) && !isTranslucent) return 0.0;

    vec3 l = keyDirection();
    float facing = dot(surface.faceNormal, l);
    vec3 illuminance = keyLight();
    // Grazing light would show every flaw of the map, and a normal map must not catch it.
    float terminator = isTranslucent ? 1.0 : ramp(0.0, 0.08, facing);
    // Creases too fine for the map shade some of the direct light as well.
    float unoccluded = mix(0.5, 1.0, surface.occlusion);
    addDirectLight(shading, material, surface.normal, v, l,
                   illuminance * shadow.transmittance * terminator * unoccluded);
    if (isTranslucent) {
        shading.diffuse += illuminance * surface.occlusion * skyExposure(surface.light.y) *
                           subsurfaceScattering(material, shadow.thickness, dot(-v, l));
    }
    return saturate(luminance(shadow.transmittance)) * ramp(0.0, 0.3, dot(surface.normal, l));
#else
    return 1.0;
#endif
}

// Light that comes from no one direction and is not the sky's, as irradiance over pi.
vec3 localLight(Surface surface) {
    vec3 light = minimumLight();
    if (surface.light.x > 0.03) {
        light +=
            blockLight(surface.light.x) * blockLightColor(surface.position, surface.faceNormal);
    }
#if defined HAS_ATMOSPHERE
    // The game's sky light dies out a few blocks under water, long before the daylight does.
    const vec3 DEEP_DAYLIGHT = vec3(0.2, 0.33, 0.5);
    if (diveAmount > 0.01)
        light +=
            DEEP_DAYLIGHT * luminance(skyAmbient()) * diveAmount * ramp(0.9, 0.5, surface.light.y);
#endif
    // The game does not say where such light comes from. Favouring some faces keeps edges readable.
    return light *
           (0.82 + 0.18 * surface.normal.y + 0.1 * (abs(surface.normal.z) - abs(surface.normal.x)));
}

void addAmbientLight(inout Shading shading, Surface surface, Material material, vec3 v,
                     float keyVisibility, Nearby nearby) {
    float unshadowed = skyShadow(keyVisibility);
    vec3 sky = diffuseSky(surface) * skyExposure(surface.light.y) * unshadowed;
    vec3 local = localLight(surface);
    if (sheenOf(material) > 0.0) {
        float NoV = saturate(dot(surface.normal, v));
        shading.reflectance = material.isPuddle
                                  ? vec3(fresnelDielectric(NoV, WATER_INDEX))
                                  : environmentBrdf(material.f0, material.roughness, NoV);
        // Block light is mirrored as an even glow, so a metal keeps it whatever else it reflects:
        // all but what a typical wall sends back of it, where a ray has found that wall.
        const float WALL_ALBEDO = 0.18;
        vec4 traced = nearby.reflection *
                      ramp(MAX_TRACED_ROUGHNESS, 0.7 * MAX_TRACED_ROUGHNESS, material.roughness);
        vec3 mirrored =
            mirroredSky(surface, material.roughness, v) * unshadowed + nearby.bounce.rgb;
        mirrored = mirrored * (1.0 - traced.a) + traced.rgb;
        shading.specular += shading.reflectance *
                            (mirrored + local * surface.occlusion * (1.0 - WALL_ALBEDO * traced.a));
    }

#if defined HAS_ATMOSPHERE
    if (lightning.w > 0.0) sky += lightningLight(surface) * skyExposure(surface.light.y);
#endif
    sky *= 1.0 + 0.45 * material.subsurface;  // A leaf is lit from behind as well.
    // Block light is as likely to be in the crease as outside it.
    vec3 ambient =
        sky * (1.0 - nearby.bounce.a) + local * (1.0 - 0.6 * nearby.bounce.a) + nearby.bounce.rgb;
    vec3 diffuseColor = material.albedo * (1.0 - material.metalness) *
                        (1.0 - shading.reflectance * sheenOf(material));
    shading.diffuse += (diffuseColor + material.haze) * ambient *
                       bouncedOcclusion(surface.occlusion, material.albedo);
}

vec3 emittedLight(Material material) {
    if (material.emission == 0.0) return vec3(0.0);

    // Flames are painted pale, to look bright. Light that really is bright can keep its colour.
    vec3 color = material.albedo * sqrt(material.albedo / max(maxOf(material.albedo), 1e-4));
    return color * material.emission * EMISSION_RADIANCE * percent(EMISSION_STRENGTH);
}

// A surface that `isClear` takes the key light as a highlight only.
Shading shade(Surface surface, Shadow shadow, Nearby nearby, bool isClear) {
    Material material = materialOf(surface);
    vec3 v = normalize(sceneEye() - surface.position);
    vec3 emitted = emittedLight(material);
    Shading shading = Shading(emitted, vec3(0.0), vec3(0.0));

    float keyVisibility = addKeyLight(shading, surface, material, v, shadow);
    // Blending cannot tint what lies behind, so the blurred sky in that direction stands in for it.
    if (isClear) {
        shading.diffuse = emitted + material.albedo * blurredSky(-v, 2.0) * 0.5 * surface.light.y;
    }
    addAmbientLight(shading, surface, material, v, keyVisibility, nearby);
#if HELD_LIGHT != 0
    if (heldBlockLightValue + heldBlockLightValue2 > 0) {
        vec3 offset = surface.position - heldLightPosition();
        addDirectLight(shading, material, surface.normal, v, -offset / max(length(offset), 1e-4),
                       heldLightIlluminance(offset) * nearby.heldLightVisibility);
    }
#endif
    float sheen = sheenOf(material);
    return Shading(shading.diffuse, shading.specular * sheen, shading.reflectance * sheen);
}

// Colour and straight alpha for a surface of the given opacity. It hides what it reflects away
// as well as what it absorbs, and dividing by that alpha keeps the reflection at its full weight.
vec4 blendable(Shading shading, float opacity) {
    float alpha = mix(opacity, 1.0, luminance(shading.reflectance));
    return vec4(
        min((shading.diffuse * opacity + shading.specular) / max(alpha, 1e-3), MAX_RADIANCE),
        alpha);
}

#endif
