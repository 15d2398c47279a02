// Blurs what is out of focus, by gathering from the pixels whose circles of confusion reach this
// one.

#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/core/noise.glsl"

#ifndef DEPTH_OF_FIELD
    #error shaders.properties should have disabled this pass
#endif

uniform float centerDepthSmooth;

in vec2 uv;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 sceneOut;

// In pixels.
float widestCircle() {
    return 0.008 * viewHeight * percent(APERTURE);
}

// A thin lens's circle of confusion grows with the difference in inverse depth from the focus. The
// radius is in pixels, and negative in front of the focus.
float circleOfConfusion(vec2 point) {
    const float FULL_BLUR_DIOPTRES = 0.25;
    float depth = textureLod(depthtex0, point, 0.0).r;
    if (isHand(depth)) return 0.0;

    float defocus = 1.0 / linearDepth(gbufferProjectionInverse, centerDepthSmooth) -
                    1.0 / viewDepth(depth, point);
    return widestCircle() * clamp(defocus / FULL_BLUR_DIOPTRES, -1.0, 1.0);
}

void main() {
    const int TAPS = 40;

    float ownCircle = circleOfConfusion(uv);
    float turn = pixelNoise(gl_FragCoord.xy);
    vec3 sum = textureLod(colortex0, uv, 0.0).rgb;
    for (int i = 0; i < TAPS; ++i) {
        vec2 offset = widestCircle() * discPoint(i, TAPS, turn);
        vec2 point = uv + offset * pixelSize;
        float circle = circleOfConfusion(point);
        // What lies behind cannot spread over a sharper thing in front of it.
        float reach = circle > ownCircle ? min(abs(circle), abs(ownCircle)) : abs(circle);
        // A tap that does not reach counts as the mean so far, which keeps the weights even.
        sum += mix(sum / float(i + 1), textureLod(colortex0, point, 0.0).rgb,
                   saturate(reach - length(offset) + 0.5));
    }
    sceneOut = vec4(sum / float(TAPS + 1), 1.0);
}
