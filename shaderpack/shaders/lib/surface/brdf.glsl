// The specular reflection of every surface: materials, glass, water and puddles.

#if !defined SURFACE_BRDF_GLSL
#define SURFACE_BRDF_GLSL

// Smoother than this, a highlight would be narrower than a pixel and would overflow a half float.
const float MIN_ROUGHNESS = 0.045;

// The brightest that a highlight may be. Brighter ones flicker, and bloom spreads the flicker.
const float MAX_HIGHLIGHT = 40.0;

// Rougher than this, the blurred sky is as good as a traced reflection.
const float MAX_TRACED_ROUGHNESS = 0.5;

const float GLASS_F0 = 0.04;
const float WATER_INDEX = 1.333;
const float WATER_F0 = pow((WATER_INDEX - 1.0) / (WATER_INDEX + 1.0), 2.0);

// Trowbridge and Reitz 1975; Walter et al. 2007, "Microfacet Models for Refraction through Rough
// Surfaces". The cross product gives 1 - NoH^2 without losing the peak to rounding.
float distributionGgx(vec3 n, vec3 h, float alpha) {
    vec3 NxH = cross(n, h);
    return square(alpha / (dot(NxH, NxH) + square(dot(n, h) * alpha))) / PI;
}

// Height-correlated masking, divided by 4 NoV NoL.
// Heitz 2014, "Understanding the Masking-Shadowing Function in Microfacet-Based BRDFs".
float visibilitySmith(float NoV, float NoL, float alpha) {
    float alpha2 = square(alpha);
    float viewTerm = NoL * sqrt(mix(square(NoV), 1.0, alpha2));
    float lightTerm = NoV * sqrt(mix(square(NoL), 1.0, alpha2));
    return 0.5 / max(viewTerm + lightTerm, 1e-9);
}

// Schlick 1994, "An Inexpensive BRDF Model for Physically-Based Rendering".
vec3 fresnelSchlick(vec3 f0, float cosine) {
    return mix(f0, vec3(1.0), pow5(saturate(1.0 - cosine)));
}

// Fresnel's equations for unpolarised light. `eta` is the far side's index over the near side's.
float fresnelDielectric(float cosine, float eta) {
    float refractedCosine2 = 1.0 - (1.0 - square(cosine)) / square(eta);
    if (refractedCosine2 <= 0.0) return 1.0;  // Total internal reflection

    float refractedCosine = sqrt(refractedCosine2);
    float perpendicular = (cosine - eta * refractedCosine) / (cosine + eta * refractedCosine);
    float parallel = (eta * cosine - refractedCosine) / (eta * cosine + refractedCosine);
    return 0.5 * (square(perpendicular) + square(parallel));
}

struct SpecularLobe {
    vec3 brdf;
    vec3 fresnel;  // The share of the light that never enters the surface
};

// `v` and `l` point away from the surface; `roughness` is perceptual.
SpecularLobe specularLobe(vec3 n, vec3 v, vec3 l, float roughness, vec3 f0) {
    float NoV = dot(n, v);
    float NoL = dot(n, l);
    // Decided first, since opposite vectors have no half vector.
    if (NoV <= 0.0 || NoL <= 0.0) return SpecularLobe(vec3(0.0), f0);

    vec3 h = normalize(v + l);
    float alpha = square(max(roughness, MIN_ROUGHNESS));
    vec3 fresnel = fresnelSchlick(f0, dot(v, h));
    return SpecularLobe(distributionGgx(n, h, alpha) * visibilitySmith(NoV, NoL, alpha) * fresnel,
                        fresnel);
}

// The radiance of a highlight, given the lobe and the irradiance from the light.
vec3 highlight(SpecularLobe lobe, vec3 irradiance) {
    vec3 radiance = lobe.brdf * irradiance;
    return radiance / max(maxOf(radiance) / MAX_HIGHLIGHT, 1.0);
}

// Lambert's law, for the light that the specular lobe leaves.
vec3 diffuseBrdf(vec3 albedo, float metalness, vec3 fresnel) {
    return albedo * (1.0 - metalness) * (1.0 - fresnel) / PI;
}

// A mirror direction about a microfacet drawn from the GGX distribution (Walter et al. 2007,
// equations 35 and 36). `random` is a point of the unit square.
vec3 sampleGgxReflection(vec3 n, vec3 v, float roughness, vec2 random) {
    float tangent = square(roughness) * sqrt(random.x / max(1.0 - random.x, 1e-6));
    vec3 h = normalize(vec3(tangent * unitCircle(TAU * random.y), 1.0));
    return reflect(-v, basisAround(n) * h);
}

#endif
