// Phase functions, of the cosine between the view ray and the direction to the light. Each
// integrates to 1 over the sphere.

#if !defined SKY_PHASE_GLSL
#define SKY_PHASE_GLSL

const float ISOTROPIC_PHASE = 1.0 / (4.0 * PI);

float phaseRayleigh(float cosine) {
    return ISOTROPIC_PHASE * 0.75 * (1.0 + square(cosine));
}

// Henyey and Greenstein 1941, "Diffuse Radiation in the Galaxy". `g` is the mean cosine.
float phaseHenyeyGreenstein(float cosine, float g) {
    float base = 1.0 + square(g) - 2.0 * g * cosine;
    return ISOTROPIC_PHASE * (1.0 - square(g)) / (base * sqrt(base));
}

// The forward lobe gives clouds their silver lining, and the backward one their sunlit faces.
float phaseCloud(float cosine) {
    return mix(phaseHenyeyGreenstein(cosine, 0.75), phaseHenyeyGreenstein(cosine, -0.25), 0.45);
}

#endif
