// The sun and the moon as sources of light.

#if !defined SKY_CELESTIAL_GLSL
#define SKY_CELESTIAL_GLSL

// Sizes both discs and the penumbra of every shadow. Twice the real sun's, as blocks are coarse.
const float SUN_ANGULAR_RADIUS = 0.0093;

// Above the atmosphere. The unit is arbitrary: a white surface in the noon sun has a radiance
// near 1.
const vec3 SUN_ILLUMINANCE = vec3(4.4, 4.2, 3.85);

// Moonlight is not really blue, nor this bright, but that is how an adapted eye sees it.
const vec3 FULL_MOON_ILLUMINANCE = vec3(0.085, 0.125, 0.21);

const vec3 LIGHTNING_COLOR = vec3(0.8, 0.85, 1.2);

// The angle between the sun and the eye, seen from the moon: 0 when it is full.
float moonPhaseAngle() {
    return TAU * float(moonPhase) / 8.0;
}

vec3 moonIlluminance() {
    // A new moon keeps some light, so that the night stays playable.
    float litShare = mix(0.3, 1.0, 0.5 + 0.5 * cos(moonPhaseAngle()));
    return FULL_MOON_ILLUMINANCE * litShare * percent(MOONLIGHT_STRENGTH);
}

// 0 by day, and 1 once twilight is over.
float nightAmount() {
    return smoothRamp(0.02, -0.18, sunDirection.y);
}

#endif
