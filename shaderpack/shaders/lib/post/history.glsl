// Averages the scene over frames: Karis 2014, "High Quality Temporal Supersampling".

#if !defined POST_HISTORY_GLSL
#define POST_HISTORY_GLSL

// Gives `current` about this share, but less the brighter it is, so that one bright sample cannot
// outweigh the rest.
vec3 blendedIn(vec3 history, vec3 current, float share, float exposure) {
    float weight = share * (1.0 + exposure * luminance(history));
    return mix(history, current,
               weight / (weight + (1.0 - share) * (1.0 + exposure * luminance(current))));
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
    vec4 sum = textureLod(sceneHistory, middle, 0.0) * inner.x * inner.y +
               textureLod(sceneHistory, vec2(low.x, middle.y), 0.0) * weights.x +
               textureLod(sceneHistory, vec2(high.x, middle.y), 0.0) * weights.y +
               textureLod(sceneHistory, vec2(middle.x, low.y), 0.0) * weights.z +
               textureLod(sceneHistory, vec2(middle.x, high.y), 0.0) * weights.w;
    return max(sum / (inner.x * inner.y + sumOf(weights)), 0.0);
}

// Returns the average, and how many frames it holds. What is now at `uv` was at
// `previous`.
vec4 accumulate(vec2 uv, vec2 previous, float exposure) {
    const float FRAMES_WHEN_STILL = 12.0;
    const float FRAMES_WHEN_MOVING = 6.0;

    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 current = texelFetch(sceneColors, pixel, 0).rgb;
#if defined STILL_SUPERSAMPLING
    if (isCameraStill()) {
        vec4 average = texelFetch(sceneHistory, pixel, 0);
        float count = min(average.a + 1.0, 1.0 / max(weightToForget(1.0), 0.02));
        return vec4(blendedIn(average.rgb, current, 1.0 / count, exposure), count);
    }
#endif
#if defined TAA
    if (!isOnScreen(previous)) return vec4(current, 1.0);

    // History that no neighbour could have produced is of something else. Four neighbours will do,
    // with some slack while nothing moves, so that detail finer than a pixel does not flicker.
    float speed = length((previous - uv) * screenSize());
    vec3 darkest = current;
    vec3 brightest = current;
    for (int i = 0; i < 4; ++i) {
        vec3 neighbour = textureLod(sceneColors, uv + squareCorner(i) * pixelSize, 0.0).rgb;
        darkest = min(darkest, neighbour);
        brightest = max(brightest, neighbour);
    }
    vec3 slack = (brightest - darkest) * 0.25 * ramp(0.5, 0.0, speed);

    vec4 history = speed < 0.02 ? texelFetch(sceneHistory, pixel, 0) : sharpHistory(previous);
    float frames =
        min(history.a + 1.0, mix(FRAMES_WHEN_STILL, FRAMES_WHEN_MOVING, saturate(speed)));
    // However slowly frames come, half a second is forgotten.
    if (frames * frameTime > 0.5) frames = max(0.5 / frameTime, 1.0);
    return vec4(blendedIn(clamp(history.rgb, darkest - slack, brightest + slack), current,
                          1.0 / frames, exposure),
                frames);
#else
    return vec4(current, 0.0);
#endif
}

#endif
