// Sums blurs of the scene at five scales, and adapts the exposure, which goes in alpha.

#include "/lib/common.glsl"
#include "/lib/post/tone.glsl"

in vec2 uv;

/* RENDERTARGETS: 14 */
layout(location = 0) out vec4 bloomOut;

const bool colortex13MipmapEnabled = true;

// A 3 by 3 binomial filter of bilinear fetches hides the mip level's square texels.
vec3 blurredLevel(int level) {
    vec2 spacing = exp2(float(level)) / vec2(textureSize(smallScene, 0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; ++i) {
        vec2 offset = vec2(i % 3, i / 3) - 1.0;
        float weight = (2.0 - abs(offset.x)) * (2.0 - abs(offset.y)) / 16.0;
        sum += weight * textureLod(smallScene, uv + offset * spacing, float(level)).rgb;
    }
    return sum;
}

float adaptedExposure() {
    const float SECONDS_TO_ADAPT = 0.9;

    // Four patches around the middle of the screen.
    float level = log2(float(textureSize(smallScene, 0).y)) - 2.0;
    float mean = 0.0;
    for (int i = 0; i < 4; ++i) {
        mean += 0.25 * textureLod(smallScene, 0.5 + 0.17 * squareCorner(i), level).a;
    }

    float target = exposureFor(mean);
    float previous = meteredExposure();
    // The step has a floor, or at high frame rates a half float would round it away.
    return previous > 0.0 ? mix(previous, target, max(weightToForget(SECONDS_TO_ADAPT), 0.01))
                          : target;
}

void main() {
    const int LEVELS = 5;

    vec3 bloom = vec3(0.0);
#ifdef BLOOM
    for (int level = 1; level <= LEVELS; ++level) bloom += blurredLevel(level) / float(LEVELS);
#endif
    bloomOut = finiteOrZero(vec4(bloom, adaptedExposure()));
}
