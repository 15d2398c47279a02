// How far out of focus things are. The water pass leaves this in the scene's alpha, so that each
// tap of the blur is one fetch.

#if !defined POST_FOCUS_GLSL
#define POST_FOCUS_GLSL

#include "/lib/core/depth.glsl"

uniform float centerDepthSmooth;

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

#endif
