// From the scene's radiance to the screen's colours.

#if !defined POST_TONE_GLSL
#define POST_TONE_GLSL

// The exposure that suits a scene of this mean log luminance. Adaptation is only partial, as the
// eye's is, so that nights and caves still look dark.
float exposureFor(float meanLogLuminance) {
    const float DAYLIGHT_LUMINANCE = 0.2;
    const float ADAPTATION = 0.52;
    return clamp(exp2(ADAPTATION * (log2(DAYLIGHT_LUMINANCE) - meanLogLuminance)), 0.6, 8.0);
}

// Without a light meter, the eye's sky light and the time of day have to do.
float estimatedLogLuminance() {
#if defined OVERWORLD
    float daylight =
        smoothstep(-0.15, 0.25, sunDirection.y) * square(float(eyeBrightnessSmooth.y) / 240.0);
    return log2(mix(0.012, 0.2 - 0.1 * rainStrength, daylight));
#else
    return log2(0.02);
#endif
}

// Until the bloom pass has run, this is still the last frame's, and 0 in the very first.
float meteredExposure() {
    return texelFetch(colortex14, ivec2(0), 0).a;
}

// What radiance is multiplied by before the tone curve.
float sceneExposure() {
    float exposure = exposureFor(estimatedLogLuminance());
#if defined STUDIO
    exposure = 1.0;
#else
    #ifdef AUTO_EXPOSURE
    if (meteredExposure() > 0.0) exposure = meteredExposure();
    #endif
#endif
    return exposure * exp2(EXPOSURE_BIAS) * (1.0 - 0.9 * saturate(darknessLightFactor));
}

// In the dark the eye's rods take over, which see no colour and favour blue: the Purkinje shift.
vec3 darkAdapted(vec3 radiance) {
    const vec3 ROD_RESPONSE = vec3(0.1, 0.6, 0.5);
    const vec3 ROD_TINT = vec3(0.9, 1.15, 1.6);
    const float HALF_ROD_LUMINANCE = 0.003;

    float rods = 0.7 * HALF_ROD_LUMINANCE / (HALF_ROD_LUMINANCE + luminance(radiance));
    return mix(radiance, ROD_TINT * dot(radiance, ROD_RESPONSE), rods);
}

// A toe, a straight middle and a shoulder: Uchimura 2017, "HDR Theory and Practice".
vec3 filmicCurve(vec3 x) {
    const float CONTRAST = 1.18;
    const float TOE_END = 0.16;
    const float TOE_POWER = 1.2;
    const float SHOULDER_START = 0.36;
    const float SHOULDER_HEIGHT = TOE_END + CONTRAST * (SHOULDER_START - TOE_END);

    vec3 toe = TOE_END * pow(x / TOE_END, vec3(TOE_POWER));
    vec3 middle = TOE_END + CONTRAST * (x - TOE_END);
    vec3 shoulder = 1.0 - (1.0 - SHOULDER_HEIGHT) *
                              exp(-CONTRAST * (x - SHOULDER_START) / (1.0 - SHOULDER_HEIGHT));
    return mix(mix(toe, middle, smoothstep(0.0, TOE_END, x)), shoulder, step(SHOULDER_START, x));
}

// `exposed` is radiance times exposure. Returns sRGB.
vec3 toneMap(vec3 exposed) {
    const float VIVIDNESS = 1.08;  // Wins back what haze and specular reflection take

    float grey = luminance(exposed);
    // Film's layers leak into each other, so a bright enough colour of any hue turns white.
    float bleach = 0.3 * grey / (grey + 8.0);
    vec3 color =
        max(mix(vec3(grey), exposed, VIVIDNESS * percent(SATURATION) * (1.0 - bleach)), 1e-8);
    return linearToSrgb(saturate(filmicCurve(color)));
}

#endif
