// From the scene's radiance to the screen's colours.

#if !defined POST_TONE_GLSL
#define POST_TONE_GLSL

// The exposure that suits a scene of this mean log luminance. Adaptation is only partial, as the
// eye's is, so that nights and caves still look dark.
float exposureFor(float meanLogLuminance) {
    const float DAYLIGHT_LUMINANCE = 0.2;
    const float ADAPTATION = 0.52;
    return clamp(exp2(ADAPTATION * (log2(DAYLIGHT_LUMINANCE) - meanLogLuminance)), 0.6, 6.5);
}

// Without a light meter, the eye's sky light and the time of day have to do.
float estimatedLogLuminance() {
#if defined OVERWORLD
    float daylight = smoothstep(-0.15, 0.25, sunDirection.y) * square(eyeDaylight);
    return log2(mix(0.012, 0.2 - 0.1 * rainStrength, daylight));
#else
    return log2(0.02);
#endif
}

// Until the bloom pass has run, this is still the last frame's, and 0 in the very first.
float meteredExposure() {
    return texelFetch(bloomAndExposure, ivec2(0), 0).a;
}

// What radiance is multiplied by before the tone curve.
float sceneExposure() {
    float exposure = exposureFor(estimatedLogLuminance());
#if defined STUDIO
    exposure = 0.8;
#else
    #ifdef AUTO_EXPOSURE
    if (meteredExposure() > 0.0) exposure = meteredExposure();
    #endif
#endif
// Storms, the depths and the other dimensions are meant to be gloomy, which adapting would undo.
#if defined HAS_ATMOSPHERE
    exposure *= 1.0 - 0.12 * rainStrength * eyeDaylight - 0.15 * diveAmount;
#elif !defined STUDIO
    exposure *= 0.8;
#endif
    return exposure * exp2(EXPOSURE_BIAS) * (1.0 - 0.9 * saturate(darknessLightFactor));
}

// The eye also adapts to each part of the view, and so sees into the shade beside a bright sky.
// `surroundings` is the exposed luminance around the pixel.
float localExposure(float surroundings) {
    return mix(1.3, 0.88, surroundings / (surroundings + 0.1));
}

// In the dark the eye's rods take over, which see no colour and favour blue: the Purkinje shift.
vec3 darkAdapted(vec3 exposed, float exposure) {
    const vec3 ROD_RESPONSE = vec3(0.1, 0.6, 0.5);
    const vec3 ROD_TINT = vec3(0.7, 1.1, 1.9);
    const float HALF_ROD_LUMINANCE = 0.003;

    float threshold = HALF_ROD_LUMINANCE * exposure;
    return mix(exposed, ROD_TINT * dot(exposed, ROD_RESPONSE),
               0.55 * threshold / (threshold + luminance(exposed)));
}

// A toe that deepens the shadows, a straight middle, and a long shoulder.
vec4 filmicCurve(vec4 x) {
    const float GAIN = 1.65;
    const float TOE = 0.085;
    vec4 toed = GAIN * x * (x + 0.3 * TOE);
    return toed * inversesqrt(toed * toed + (x + TOE) * (x + TOE));
}

// `exposed` is radiance times exposure. Returns sRGB.
vec3 toneMap(vec3 exposed) {
    const float VIVIDNESS = 1.02;  // Wins back what haze and specular reflection take

    vec3 color = max(mix(vec3(luminance(exposed)), exposed, VIVIDNESS * percent(SATURATION)), 1e-8);
    // A curve for each channel turns a bright colour white, and one for all three keeps it but
    // flattens it. Between the two, a flame stays yellow and the sun is still white.
    float brightest = maxOf(color);
    vec4 curved = filmicCurve(vec4(color, brightest));
    float kept = 0.34 - 0.2 * curved.a;
    return linearToSrgb(saturate(mix(curved.rgb, color * curved.a / brightest, kept)));
}

#endif
