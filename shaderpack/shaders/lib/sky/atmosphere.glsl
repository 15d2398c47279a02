// Scattering in the Earth's air. Lengths are in kilometres. The coefficients are from Hillaire
// 2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".

#if !defined SKY_ATMOSPHERE_GLSL
#define SKY_ATMOSPHERE_GLSL

#include "/lib/sky/celestial.glsl"
#include "/lib/sky/phase.glsl"

const float PLANET_RADIUS = 6360.0;
const float ATMOSPHERE_HEIGHT = 60.0;
const float EYE_ALTITUDE = 0.3;

const vec3 RAYLEIGH_SCATTERING = vec3(5.802e-3, 13.558e-3, 33.1e-3);
const float RAYLEIGH_SCALE_HEIGHT = 8.0;

const float MIE_SCATTERING = 12.0e-3;  // Three times the paper's very clean air
const float MIE_EXTINCTION = MIE_SCATTERING / 0.9;
const float MIE_SCALE_HEIGHT = 1.2;
const float MIE_ANISOTROPY = 0.72;

// Ozone, which keeps the twilight zenith blue, is taken to be one thin shell.
const vec3 OZONE_OPTICAL_DEPTH = vec3(0.650e-3, 1.881e-3, 0.085e-3) * 15.0;
const float OZONE_ALTITUDE = 30.0;

// The length of sea-level air equal to the way out from `altitude`, at `cosine` to the zenith.
// Schüler 2012, "An Approximation to the Chapman Grazing-Incidence Function for Atmospheric
// Scattering".
float airColumn(float altitude, float cosine, float scaleHeight) {
    float radius = PLANET_RADIUS + altitude;
    float horizontal = sqrt(0.5 * PI * radius / scaleHeight);
    float upward =
        horizontal / ((horizontal - 1.0) * abs(cosine) + 1.0) * exp(-altitude / scaleHeight);
    if (cosine >= 0.0) return scaleHeight * upward;

    // A falling ray crosses the whole chord through its lowest point, less the part behind it.
    // Where that point is underground the column grows vast, which is the planet's shadow.
    float lowest = radius * sqrt(max(1.0 - square(cosine), 0.0)) - PLANET_RADIUS;
    return scaleHeight * (2.0 * horizontal * exp(min(-lowest / scaleHeight, 20.0)) - upward);
}

vec3 atmosphereTransmittance(float altitude, float cosine) {
    float shellSine2 = (1.0 - square(cosine)) *
                       square((PLANET_RADIUS + altitude) / (PLANET_RADIUS + OZONE_ALTITUDE));
    float ozonePath = inversesqrt(max(1.0 - shellSine2, 0.003));
    return exp(-RAYLEIGH_SCATTERING * airColumn(altitude, cosine, RAYLEIGH_SCALE_HEIGHT) -
               MIE_EXTINCTION * airColumn(altitude, cosine, MIE_SCALE_HEIGHT) -
               OZONE_OPTICAL_DEPTH * ozonePath);
}

// The game's sun sets in seconds. Dimming it as if it were lower draws the golden hour out.
vec3 sunTransmittance(float altitude, float cosine) {
    return atmosphereTransmittance(altitude,
                                   cosine * mix(0.4, 1.0, smoothstep(0.15, 0.95, cosine)));
}

// Stands in for light that has scattered before: an even glow, coloured like the sunlit air high
// above, that lasts into twilight.
vec3 multipleScattering(float sunCosine) {
    const vec3 AIR_TINT = vec3(0.52, 0.68, 1.1);
    float daylight =
        square(smoothstep(-0.25, 0.12, sunCosine)) * mix(0.45, 1.0, saturate(2.0 * sunCosine));
    return ISOTROPIC_PHASE * AIR_TINT * daylight *
           atmosphereTransmittance(14.0, max(sunCosine, 0.0) + 0.02);
}

// Sunlight scattered towards the eye from `direction`, which must not point below the horizon.
vec3 scatteredSunlight(vec3 direction, vec3 sun) {
    const int STEPS = 16;

    vec3 eye = UP * (PLANET_RADIUS + EYE_ALTITUDE);
    float along = dot(eye, direction);
    float rayLength =
        sqrt(square(along) + square(PLANET_RADIUS + ATMOSPHERE_HEIGHT) - dot(eye, eye)) - along;
    float rayleighPhase = phaseRayleigh(dot(direction, sun));
    float miePhase = phaseHenyeyGreenstein(dot(direction, sun), MIE_ANISOTROPY);

    vec3 radiance = vec3(0.0);
    vec3 transmittance = vec3(1.0);
    for (int i = 0; i < STEPS; ++i) {
        // Steps lengthen as the air thins.
        float share = (float(i) + 0.5) / float(STEPS);
        float stepLength = rayLength * 2.0 * share / float(STEPS);
        vec3 point = eye + direction * rayLength * square(share);
        float altitude = length(point) - PLANET_RADIUS;
        float sunCosine = dot(normalize(point), sun);

        vec3 rayleigh = RAYLEIGH_SCATTERING * exp(-altitude / RAYLEIGH_SCALE_HEIGHT);
        float aerosol = exp(-altitude / MIE_SCALE_HEIGHT);
        float mie = MIE_SCATTERING * aerosol;
        vec3 extinction = rayleigh + MIE_EXTINCTION * aerosol;

        vec3 source =
            (rayleigh * rayleighPhase + mie * miePhase) * sunTransmittance(altitude, sunCosine) +
            (rayleigh + mie) * multipleScattering(sunCosine);
        vec3 stepTransmittance = exp(-extinction * stepLength);
        radiance += transmittance * source * (1.0 - stepTransmittance) / extinction;
        transmittance *= stepTransmittance;
    }
    return radiance * SUN_ILLUMINANCE;
}

// The table of the clear sky holds the half of the dome on one side of the sun, since the other
// mirrors it. Its rows crowd towards the horizon, where the colour changes fastest.
vec2 atmosphereTableUv(vec3 direction) {
    float scale = inversesqrt(
        max(dot(direction.xz, direction.xz) * dot(sunDirection.xz, sunDirection.xz), 1e-12));
    float azimuthCosine = dot(direction.xz, sunDirection.xz) * scale;
    return sqrt(saturate(vec2(0.5 - 0.5 * azimuthCosine, direction.y)));
}

// The inverse, in a frame that has the sun towards +x.
vec3 atmosphereTableDirection(vec2 uv) {
    float azimuthCosine = 1.0 - 2.0 * square(uv.x);
    float height = square(uv.y);
    vec2 across = vec2(azimuthCosine, sqrt(saturate(1.0 - square(azimuthCosine))));
    across *= sqrt(saturate(1.0 - square(height)));
    return vec3(across.x, height, across.y);
}

#endif
