// The share of an even environment that the specular lobe reflects: the second factor of the split
// sum in Karis 2013, "Real Shading in Unreal Engine 4", as a polynomial instead of a texture.

#if !defined SURFACE_ENVIRONMENT_BRDF_GLSL
#define SURFACE_ENVIRONMENT_BRDF_GLSL

// The polynomial is only fitted, and only well behaved, from here to head-on.
const float MIN_FITTED_COSINE = 0.05;

// Printed by tools/fit_environment_brdf.cpp. The first column is the reflectance at f0 = 1 and the
// second at f0 = 0. Entry 5 i + j multiplies masking^i view^j.
const vec2 ENVIRONMENT_FIT[25] = vec2[25](
    vec2(   1.07394,    0.97002),
    vec2(  -0.45516,    0.94917),
    vec2(   1.18790,  -10.91737),
    vec2(  -1.34761,   15.38175),
    vec2(   0.53294,   -6.38676),
    vec2(  -1.71984,   -0.89261),
    vec2(   9.52484,    0.03879),
    vec2( -25.31665,    7.41761),
    vec2(  29.67166,  -10.00751),
    vec2( -11.33798,    3.37562),
    vec2(   6.15303,    8.99818),
    vec2( -50.12701,  -78.02889),
    vec2( 127.39135,  168.49344),
    vec2(-142.81087, -146.08104),
    vec2(  42.37657,   47.04152),
    vec2(  -8.30872,  -14.59231),
    vec2(  81.44890,  113.58683),
    vec2(-173.46739, -190.98332),
    vec2( 156.02701,  118.29073),
    vec2( -26.90621,  -27.63816),
    vec2(   4.14557,    5.82210),
    vec2( -44.59363,  -40.87563),
    vec2(  86.69234,   47.08019),
    vec2( -99.96985,  -24.46158),
    vec2(  42.22507,   14.20713)
);

vec3 fittedEnvironmentBrdf(vec3 f0, float roughness, float NoV) {
    float cosine = clamp(NoV, MIN_FITTED_COSINE, 1.0);
    float alpha = square(roughness);
    float view = sqrt(cosine);
    float masking = alpha / (alpha + 2.0 * cosine);

    vec2 fit = vec2(0.0);
    for (int i = 4; i >= 0; --i) {
        vec2 row = vec2(0.0);
        for (int j = 4; j >= 0; --j) row = row * view + ENVIRONMENT_FIT[5 * i + j];
        fit = fit * masking + row;
    }
    fit = saturate(fit);
    return mix(vec3(fit.y), vec3(fit.x), f0);
}

vec3 environmentBrdf(vec3 f0, float roughness, float NoV) {
    // Most blocks are matte, and reflect so little that a short formula stays as near the integral.
    if (roughness > 0.69 && maxOf(f0) < 0.05) {
        float slant = 1.0 - NoV;
        return (0.7 * f0 + 0.095 * slant * square(slant)) * (2.125 - 1.6 * roughness);
    }
    return fittedEnvironmentBrdf(f0, roughness, NoV);
}

#endif
