// The Overworld's sky: the atmosphere's table, the sun, the moon and the stars. See sky.glsl.

#include "/lib/core/noise.glsl"
#include "/lib/sky/atmosphere.glsl"

const float SUN_DISC_RADIANCE = 24.0;

vec3 skyGlow(vec3 direction) {
    // Beyond the edge of the world, the sky is mirrored as if in a hazy sea.
    direction.y = max(direction.y, -0.3 * direction.y);
    return textureLod(
               colortex4,
               (atmosphereTableUv(direction) * (SKY_TABLE_SIZE - 1.0) + 0.5) / SKY_TABLE_SIZE, 0.0)
        .rgb;
}

// The share of this pixel that a disc covers. So close to it, the chord is as good as the angle.
float discCoverage(vec3 direction, vec3 centre, float angularRadius) {
    return saturate(0.5 + (angularRadius - distance(direction, centre)) / pixelAngle());
}

float halo(vec3 direction, vec3 centre) {
    return phaseHenyeyGreenstein(dot(direction, centre), 0.95);
}

vec3 sunRadiance(vec3 direction) {
    const float HALO_STRENGTH = 0.03;
    return vec3(SUN_DISC_RADIANCE * discCoverage(direction, sunDirection, SUN_ANGULAR_RADIUS) +
                HALO_STRENGTH * halo(direction, sunDirection));
}

// A sphere lit from the side that its phase says, with noise for seas.
vec3 moonRadiance(vec3 direction) {
    const float RADIUS = 2.5 * SUN_ANGULAR_RADIUS;  // Large enough for the phase to be read
    const float EARTHSHINE = 0.015;

    vec3 radiance = 0.012 * moonIlluminance() * halo(direction, -sunDirection);
    float coverage = discCoverage(direction, -sunDirection, RADIUS);
    if (coverage <= 0.0) return radiance;

    vec3 alongPath = normalize(cross(sunDirection, vec3(0.0, 0.1, 1.0)));
    vec2 point =
        vec2(dot(direction, alongPath), dot(direction, cross(alongPath, sunDirection))) / RADIUS;
    float bulge = sqrt(saturate(1.0 - dot(point, point)));
    float lit = smoothstep(-0.05, 0.25, dot(vec2(bulge, point.x), unitCircle(moonPhaseAngle())));
    float seas =
        smoothstep(0.3, 0.7, 0.65 * valueNoise(point * 2.2 + 9.0) + 0.35 * valueNoise(point * 5.5));
    return radiance +
           vec3(0.80, 0.86, 1.0) * coverage * mix(0.4, 1.1, seas) * max(lit, EARTHSHINE);
}

vec3 milkyWay(vec3 direction) {
    // The stars turn with the sun about the pole of its path.
    float tilt = radians(sunPathRotation);
    vec3 pole = vec3(0.0, sin(tilt), cos(tilt));
    vec3 fixedToStars = direction * mat3(sunDirection, cross(pole, sunDirection), pole);

    float band = exp(-square(dot(fixedToStars, vec3(0.35, 0.72, 0.6)) / 0.17));
    float mottle = 0.6 * valueNoise(fixedToStars * 5.0) + 0.4 * valueNoise(fixedToStars * 13.0);
    return vec3(0.0030, 0.0033, 0.0048) * band * square(0.3 + mottle);
}

vec3 skyDetail(vec3 direction, vec3 stars) {
    float clearness = square(1.0 - rainStrength) * smoothstep(-0.01, 0.01, direction.y);
    if (clearness <= 0.0) return vec3(0.0);

    vec3 air = atmosphereTransmittance(EYE_ALTITUDE, max(direction.y, 0.0));
    vec3 radiance = sunRadiance(direction) * air + moonRadiance(direction) * luminance(air);
    float starlight = nightAmount() * smoothstep(0.0, 0.3, direction.y);
    if (starlight > 0.0) radiance += starlight * (milkyWay(direction) + 0.3 * stars);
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
    const float THROUGH_OVERCAST = 0.04;
    vec3 clear = sunDirection.y > 0.0 ? sunlightAt(EYE_ALTITUDE) : moonlightAt(EYE_ALTITUDE);
    // By eye: a low light is lifted, for its colour and long shadows to hold up beside the sky.
    float lift = mix(2.2, 1.0, smoothstep(0.05, 0.4, keyDirection().y));
    return clear * lift * keyPresence() * mix(1.0, THROUGH_OVERCAST, rainStrength);
}
