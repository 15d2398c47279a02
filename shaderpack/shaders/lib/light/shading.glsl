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
const float EMISSION_RADIANCE = 2.8;

// The brightest that a highlight may be. Brighter ones flicker, and bloom spreads the flicker.
const float MAX_HIGHLIGHT = 40.0;

// Kept apart because a translucent surface's opacity scales only the first.
struct Shading {
    vec3 diffuse;
    vec3 specular;
    vec3 reflectance;  // The share of its surroundings that the surface mirrors
};

// The radiance of a highlight, given the lobe and the irradiance from the light.
vec3 highlight(SpecularLobe lobe, vec3 irradiance) {
    vec3 radiance = lobe.brdf * irradiance;
    return radiance / max(maxOf(radiance) / MAX_HIGHLIGHT, 1.0);
}

void addDirectLight(inout Shading shading, Material material, vec3 n, vec3 v, vec3 l,
                    vec3 illuminance) {
    SpecularLobe lobe = specularLobe(n, v, l, material.roughness, material.f0);
    vec3 irradiance = illuminance * saturate(dot(n, l));
    vec3 diffuse = diffuseBrdf(material.albedo, material.metalness, lobe.fresnel);
    shading.diffuse += (diffuse + material.haze / PI) * irradiance;
    shading.specular += highlight(lobe, irradiance);
}

// Light that goes into a leaf and comes out again, mostly onwards.
vec3 subsurfaceScattering(Material material, float thickness, float viewCosine) {
    const float EXTINCTION_PER_BLOCK = 1.1;
    float phase = mix(ISOTROPIC_PHASE, phaseHenyeyGreenstein(viewCosine, 0.55), 0.5);
    return material.albedo * material.subsurface * 1.6 * phase *
           exp(-EXTINCTION_PER_BLOCK * thickness);
}

// Returns how much of the key direction the surface sees, for the sky's light to use.
float addKeyLight(inout Shading shading, Surface surface, Material material, vec3 v,
                  Shadow shadow) {
#if defined SHADOW_CASTING_LIGHT
    bool isTranslucent = material.subsurface > 0.0;
    if (shadow.transmittance == vec3(0.0) && !isTranslucent) return 0.0;

    vec3 l = keyDirection();
    float facing = dot(surface.faceNormal, l);
    vec3 illuminance = keyLight() * keyExposure(surface.position, surface.light.y);
    // Grazing light would show every flaw of the map, and a normal map must not catch it.
    float terminator = isTranslucent ? 1.0 : ramp(0.0, 0.08, facing);
    // Creases too fine for the map shade some of the direct light as well.
    float unoccluded = mix(0.4, 1.0, surface.occlusion);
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

void addAmbientLight(inout Shading shading, Surface surface, Material material, vec3 v,
                     float keyVisibility) {
    float NoV = saturate(dot(surface.normal, v));
    shading.reflectance = material.isPuddle ? vec3(fresnelDielectric(NoV, WATER_INDEX))
                                            : environmentBrdf(material.f0, material.roughness, NoV);

    // The game does not say where block light comes from. Favouring some faces keeps edges
    // readable.
    float faceShade =
        0.85 + 0.15 * surface.normal.y + 0.08 * (abs(surface.normal.z) - abs(surface.normal.x));
    vec3 nearby = (blockLight(surface.light.x) + minimumLight()) * faceShade;
    float unshadowed = skyShadow(keyVisibility);
    vec3 sky = diffuseSky(surface) * skyExposure(surface.light.y) * unshadowed;

    vec3 diffuseColor = material.albedo * (1.0 - material.metalness) * (1.0 - shading.reflectance);
    shading.diffuse += (diffuseColor + material.haze) * (sky + nearby) *
                       bouncedOcclusion(surface.occlusion, material.albedo);
    // Block light is mirrored as an even glow, so a metal keeps it whatever else it reflects.
    shading.specular +=
        shading.reflectance *
        (mirroredSky(surface, material.roughness, v) * unshadowed + nearby * surface.occlusion);
}

vec3 emittedLight(Material material) {
    if (material.emission == 0.0) return vec3(0.0);

    // Flames are painted pale, to look bright. Light that really is bright can keep its colour.
    vec3 color = material.albedo * sqrt(material.albedo / max(maxOf(material.albedo), 1e-4));
    return color * material.emission * EMISSION_RADIANCE * percent(EMISSION_STRENGTH);
}

// `heldLightVisibility` is from 0 to 1; only the lighting pass can trace it. A surface that
// `isClear` takes the key light as a highlight only.
Shading shade(Surface surface, Shadow shadow, float heldLightVisibility, bool isClear) {
    Material material = materialOf(surface);
    vec3 v = normalize(sceneEye() - surface.position);
    vec3 emitted = emittedLight(material);
    Shading shading = Shading(emitted, vec3(0.0), vec3(0.0));

    float keyVisibility = addKeyLight(shading, surface, material, v, shadow);
    // Blending cannot tint what lies behind, so the blurred sky in that direction stands in for it.
    if (isClear) {
        shading.diffuse = emitted + material.albedo * blurredSky(-v, 2.0) * 0.5 * surface.light.y;
    }
    addAmbientLight(shading, surface, material, v, keyVisibility);
#if HELD_LIGHT != 0
    if (heldBlockLightValue + heldBlockLightValue2 > 0) {
        vec3 offset = surface.position - heldLightPosition();
        addDirectLight(shading, material, surface.normal, v, -offset / max(length(offset), 1e-4),
                       heldLightIlluminance(offset) * heldLightVisibility);
    }
#endif
    // Leaves and blades hide each other's sheen, which a flat face does not.
    float sheen = 1.0 - 0.75 * material.subsurface;
    // What a metal's scratches spread is in its haze instead.
    sheen *= 1.0 - material.metalness * scratchedShare(material.roughness);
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
