// How conductors reflect. They have no diffuse colour, so what their specular lobe leaves out would
// be missed.

#if !defined SURFACE_METAL_GLSL
#define SURFACE_METAL_GLSL

#include "/lib/surface/brdf.glsl"
#include "/lib/surface/environment_brdf.glsl"

// Reflectance at normal incidence, from the indices of refraction in the LabPBR standard.
const vec3 CONDUCTOR_F0[8] = vec3[8](vec3(0.531, 0.512, 0.496),  // Iron
                                     vec3(0.944, 0.776, 0.373),  // Gold
                                     vec3(0.912, 0.914, 0.920),  // Aluminium
                                     vec3(0.556, 0.555, 0.555),  // Chromium
                                     vec3(0.926, 0.721, 0.504),  // Copper
                                     vec3(0.632, 0.626, 0.641),  // Lead
                                     vec3(0.679, 0.642, 0.588),  // Platinum
                                     vec3(0.962, 0.949, 0.922)   // Silver
);

// `index` counts from LabPBR's first conductor. One that has no name is coloured by its albedo.
vec3 conductorF0(int index, vec3 albedo) {
    if (index >= CONDUCTOR_F0.length()) return albedo;

    // NVIDIA's compiler rejects a constant index out of range, even on a path not taken.
    vec3 measured = CONDUCTOR_F0[clamp(index, 0, CONDUCTOR_F0.length() - 1)];
    // The texture is painted in the metal's colour already, so it tints only mildly, and a texel
    // that is as bright as the metal does not darken it again.
    return measured * sqrt(albedo / maxOf(measured));
}

// The share of a metal that fine scratches take from its lobe and spread widely: Barla et al. 2018,
// "A Composite BRDF Model for Hazy Gloss". The amount is by eye. Without it a flat face shows the
// sun from one direction only, and is dark from all others. A perfect mirror has no scratches.
float scratchedShare(float roughness) {
    return 0.35 * ramp(MIN_ROUGHNESS, 0.15, roughness);
}

// What the scratches reflect, and the light that leaves a rough metal only after meeting several
// microfacets: Fdez-Aguera 2019, "A Multiple-Scattering Microfacet Model for Real-Time Image-based
// Lighting". Each meeting deepens the colour.
vec3 metalHaze(vec3 f0, float roughness, float NoV) {
    float masked = 1.0 - fittedEnvironmentBrdf(vec3(1.0), roughness, NoV).r;
    vec3 rescattered = f0 * f0 * masked * (1.0 - masked) / (1.0 - f0 * masked);
    // A scratch is a groove, and light meets both of its walls. Only the hue of that is kept.
    vec3 fromGrooves = f0 * f0 / max(maxOf(f0), 1e-4);
    return mix(rescattered, fromGrooves, scratchedShare(roughness));
}

#endif
