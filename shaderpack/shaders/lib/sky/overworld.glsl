// The Overworld's sky: the atmosphere's table, the sun, the moon and the stars. See sky.glsl.

#include "/lib/core/noise.glsl"
#include "/lib/sky/atmosphere.glsl"
#include "/lib/sky/star_field.glsl"

const float SUN_DISC_RADIANCE = 24.0;

vec3 skyGlow(vec3 direction) {
    // Beyond the edge of the world, the sky is mirrored as if in a hazy sea.
    direction.y = max(direction.y, -0.3 * direction.y);
    return textureLod(
               skyTables,
               (atmosphereTableUv(direction) * (SKY_TABLE_SIZE - 1.0) + 0.5) / SKY_TABLE_SIZE, 0.0)
        .rgb;
}

// The share of this pixel that a disc covers. So close to it, the chord is as good as the angle.
float discCoverage(vec3 direction, vec3 centre, float angularRadius) {
    return saturate(0.5 + (angularRadius - distance(direction, centre)) / pixelAngle());
}

const float HALO_COSINE = 0.94;

float halo(vec3 direction, vec3 centre) {
    float cosine = dot(direction, centre);
    return phaseHenyeyGreenstein(cosine, 0.88) * ramp(HALO_COSINE, 1.0, cosine);
}

vec3 sunRadiance(vec3 direction) {
    const float HALO_STRENGTH = 0.1;
    return vec3(SUN_DISC_RADIANCE * discCoverage(direction, sunDirection, SUN_ANGULAR_RADIUS) +
                HALO_STRENGTH * halo(direction, sunDirection));
}

// A sphere lit from the side that its phase says, with noise for seas.
vec3 moonRadiance(vec3 direction) {
    const float RADIUS = 2.5 * SUN_ANGULAR_RADIUS;  // Large enough for the phase to be read
    const float EARTHSHINE = 0.015;

    vec3 radiance = 0.05 * moonIlluminance() * halo(direction, -sunDirection);
    float coverage = discCoverage(direction, -sunDirection, RADIUS);
    if (coverage <= 0.0) return radiance;

    vec3 alongPath = normalize(cross(sunDirection, vec3(0.0, 0.1, 1.0)));
    vec2 point =
        vec2(dot(direction, alongPath), dot(direction, cross(alongPath, sunDirection))) / RADIUS;
    float bulge = sqrt(saturate(1.0 - dot(point, point)));
    float lit = smoothstep(-0.05, 0.25, dot(vec2(bulge, point.x), unitCircle(moonPhaseAngle())));
    float seas =
        smoothstep(0.3, 0.7, 0.65 * valueNoise(point * 2.2 + 9.0) + 0.35 * valueNoise(point * 5.5));
    return radiance + vec3(0.80, 0.86, 1.0) * coverage * mix(0.4, 1.1, seas) * max(lit, EARTHSHINE);
}

vec3 milkyWay(vec3 direction) {
    // The stars turn with the sun about the pole of its path.
    float tilt = radians(sunPathRotation);
    vec3 pole = vec3(0.0, sin(tilt), cos(tilt));
    vec3 fixedToStars = direction * mat3(sunDirection, cross(pole, sunDirection), pole);

    float band = exp(-square(dot(fixedToStars, vec3(0.35, 0.72, 0.6)) / 0.17));
    float mottle = 0.6 * valueNoise(fixedToStars * 5.0) + 0.4 * valueNoise(fixedToStars * 13.0);
    // Its nearer stars can be told apart, and are fainter than the game's.
    return vec3(0.005, 0.0055, 0.009) * band * square(0.3 + mottle) +
           vec3(0.11, 0.125, 0.16) * starField(fixedToStars, 0.65 - 0.5 * band);
}

// Winding curtains, green at their feet and violet above.
vec3 aurora(vec3 direction) {
    const int LAYERS = 8;
    float drift = frameTimeCounter * float(noiseTextureResolution) / 3600.0;
    float offset = pixelNoise(direction.xz * 4000.0);
    vec3 radiance = vec3(0.0);
    for (int i = 0; i < LAYERS; ++i) {
        float height = (float(i) + offset) / float(LAYERS);
        vec2 point = direction.xz / (direction.y + 0.15) * (1.0 + 0.55 * height);
        float across = point.y + 0.9 * valueNoise(point * vec2(0.8, 0.3) + drift) +
                       0.25 * valueNoise(point * 2.6 - drift);
        float curtain = pow5(abs(2.0 * fract(0.9 * across) - 1.0)) *
                        (0.3 + latticeNoise(point * vec2(16.0, 3.0) / (1.0 + 0.55 * height)).g);
        radiance += curtain * mix(vec3(0.1, 1.0, 0.4), vec3(0.35, 0.1, 0.6), height) *
                    (1.0 - height) * ramp(0.0, 0.1, height);
    }
    // It keeps to the north.
    return radiance * 0.45 / float(LAYERS) * smoothRamp(0.6, -0.3, direction.z);
}

// A bolt lights the whole overcast, most of all above itself. `shading` is 1 for an average cloud.
vec3 lightningInClouds(vec3 direction, float shading) {
    float nearBolt =
        phaseHenyeyGreenstein(dot(direction, normalize(lightning.xyz + 200.0 * UP + 1e-3)), 0.6);
    return LIGHTNING_COLOR * lightning.w * (0.04 + 0.5 * nearBolt) * shading;
}

vec3 skyDetail(vec3 direction, vec3 stars) {
    float clearness = square(1.0 - rainStrength) * smoothstep(-0.01, 0.01, direction.y);
    if (clearness <= 0.0) return vec3(0.0);

    // Each body and its halo take up a small part of the sky.
    vec3 radiance = vec3(0.0);
    if (abs(dot(direction, sunDirection)) > HALO_COSINE) {
        vec3 air = atmosphereTransmittance(EYE_ALTITUDE, max(direction.y, 0.0));
        radiance = dot(direction, sunDirection) > 0.0 ? sunRadiance(direction) * air
                                                      : moonRadiance(direction) * luminance(air);
    }
    float starlight = nightAmount() * smoothstep(0.0, 0.2, direction.y);
    if (starlight > 0.0) radiance += starlight * (milkyWay(direction) + 0.3 * stars);
#ifdef AURORA
    if (starlight * coldness > 0.01) radiance += starlight * coldness * aurora(direction);
#endif
    return radiance * clearness;
}

// What comes through the air above `altitude`, in kilometres, from the sun or from the moon.
vec3 sunlightAt(float altitude) {
    return SUN_ILLUMINANCE * sunTransmittance(altitude, sunDirection.y);
}

vec3 moonlightAt(float altitude) {
    // An eye adapted to the night hardly sees the air redden it.
    return moonIlluminance() * luminance(atmosphereTransmittance(altitude, -sunDirection.y));
}

vec3 keyIlluminance() {
    const float THROUGH_OVERCAST = 0.06;
    vec3 clear = sunDirection.y > 0.0 ? sunlightAt(EYE_ALTITUDE) : moonlightAt(EYE_ALTITUDE);
    // By eye: a low light is lifted, for its colour and long shadows to hold up beside the sky.
    float lift = mix(2.5, 1.0, smoothstep(0.05, 0.4, keyDirection().y));
    // And sunlight is warmed, as it is remembered, but not where it would turn snow beige.
    vec3 warmth = sunDirection.y > 0.0 ? mix(vec3(1.39, 1.26, 1.05), vec3(1.2, 1.28, 1.4), coldness)
                                       : vec3(1.0);
    return clear * warmth * lift * keyPresence() * mix(1.0, THROUGH_OVERCAST, rainStrength) *
           (1.0 - 0.8 * storminess);
}
