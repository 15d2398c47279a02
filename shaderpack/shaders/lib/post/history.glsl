// Averages the scene over frames: Karis 2014, "High Quality Temporal Supersampling".

#if !defined POST_HISTORY_GLSL
#define POST_HISTORY_GLSL

// Averaging happens on compressed colours, so that one bright sample cannot outweigh the rest.
vec3 compress(vec3 exposed) {
    return exposed / (1.0 + exposed);
}

vec3 decompress(vec3 compressed) {
    return compressed / max(1.0 - compressed, 1.0 / MAX_RADIANCE);
}

// Catmull-Rom filtering in five bilinear fetches, which keeps moving history sharp.
// Jimenez 2016, "Filmic SMAA".
vec4 sharpHistory(vec2 uv) {
    vec2 centre = floor(uv * screenSize() - 0.5) + 0.5;
    vec2 t = uv * screenSize() - centre;
    vec2 before = t * (-0.5 + t * (1.0 - 0.5 * t));
    vec2 after = t * t * (0.5 * t - 0.5);
    vec2 inner = 1.0 - before - after;
    vec2 middle = (centre + t * (0.5 + t * (2.0 - 1.5 * t)) / inner) * pixelSize;
    vec2 low = (centre - 1.0) * pixelSize;
    vec2 high = (centre + 2.0) * pixelSize;

    vec4 weights = vec4(before.x, after.x, before.y, after.y) * inner.yyxx;
    vec4 sum = textureLod(colortex12, middle, 0.0) * inner.x * inner.y +
               textureLod(colortex12, vec2(low.x, middle.y), 0.0) * weights.x +
               textureLod(colortex12, vec2(high.x, middle.y), 0.0) * weights.y +
               textureLod(colortex12, vec2(middle.x, low.y), 0.0) * weights.z +
               textureLod(colortex12, vec2(middle.x, high.y), 0.0) * weights.w;
    return max(sum / (inner.x * inner.y + sumOf(weights)), 0.0);
}

// Returns the compressed average, and how many frames it holds. What is now at `uv` was at
// `previous`.
vec4 accumulate(vec2 uv, vec2 previous, float exposure) {
    const float FRAMES_WHEN_STILL = 12.0;
    const float FRAMES_WHEN_MOVING = 6.0;

    ivec2 pixel = ivec2(uv * screenSize());
    vec3 radiance = texelFetch(colortex0, pixel, 0).rgb;
    vec3 current = compress(radiance * exposure);
#if defined STILL_SUPERSAMPLING
    if (isCameraStill()) {
        vec4 average = texelFetch(colortex12, pixel, 0);
        float count = min(average.a + 1.0, 1.0 / max(weightToForget(1.0), 0.02));
        return vec4(mix(average.rgb, current, 1.0 / count), count);
    }
#endif
#if defined TAA
    if (!isOnScreen(previous)) return vec4(current, 1.0);

    // History that no neighbour could have produced is of something else. Four neighbours will do,
    // with some slack while nothing moves, so that detail finer than a pixel does not flicker.
    float speed = length((previous - uv) * screenSize());
    vec3 darkest = radiance;
    vec3 brightest = radiance;
    for (int i = 0; i < 4; ++i) {
        vec3 neighbour = textureLod(colortex0, uv + squareCorner(i) * pixelSize, 0.0).rgb;
        darkest = min(darkest, neighbour);
        brightest = max(brightest, neighbour);
    }
    vec3 slack = (brightest - darkest) * 0.25 * ramp(0.5, 0.0, speed);
    darkest = compress(max(darkest - slack, 0.0) * exposure);
    brightest = compress((brightest + slack) * exposure);

    vec4 history = speed < 0.02 ? texelFetch(colortex12, pixel, 0) : sharpHistory(previous);
    float frames =
        min(history.a + 1.0, mix(FRAMES_WHEN_STILL, FRAMES_WHEN_MOVING, saturate(speed)));
    frames = min(frames, 1.0 / max(weightToForget(0.5), 1e-3));
    return vec4(mix(clamp(history.rgb, darkest, brightest), current, 1.0 / frames), frames);
#else
    return vec4(current, 0.0);
#endif
}

#endif
