// Blurs what is out of focus, by gathering from the pixels whose circles of confusion reach this
// one.

#include "/lib/common.glsl"
#include "/lib/core/noise.glsl"

#ifndef DEPTH_OF_FIELD
    #error shaders.properties should have disabled this pass
#endif

uniform float centerDepthSmooth;

in vec2 uv;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 sceneOut;

#if defined TAA
const int TAPS = 16;
#else
const int TAPS = 32;
#endif

// In pixels.
float widestCircle() {
    return 0.008 * viewHeight * percent(APERTURE);
}

// The scene, with the radius of its circle of confusion in alpha: in pixels, and negative in front
// of the focus. For a thin lens it grows with the difference in inverse depth from the focus.
vec4 sceneWithCircle(vec2 point) {
    const float FULL_BLUR_DIOPTRES = 0.25;
    vec4 scene = textureLod(sceneColors, point, 0.0);
    bool isHand = scene.a < 0.0;
    float defocus = 1.0 / linearDepth(gbufferProjectionInverse, centerDepthSmooth) - scene.a;
    scene.a = isHand ? 0.0 : widestCircle() * clamp(defocus / FULL_BLUR_DIOPTRES, -1.0, 1.0);
    return scene;
}

void main() {
    vec4 own = sceneWithCircle(uv);
    vec2 turn = unitCircle(TAU * pixelNoise(gl_FragCoord.xy));
    mat2 discToUv = mat2(turn * pixelSize, vec2(-turn.y, turn.x) * pixelSize) * widestCircle();

    vec3 sum = own.rgb;
    for (int i = 0; i < TAPS; ++i) {
        vec2 point = discPoint(i, TAPS, 0.0);
        vec4 tap = sceneWithCircle(uv + discToUv * point);
        // What lies behind cannot spread over a sharper thing in front of it.
        float reach = tap.a > own.a ? min(abs(tap.a), abs(own.a)) : abs(tap.a);
        // A tap that does not reach counts as the mean so far, which keeps the weights even.
        sum += mix(sum / float(i + 1), tap.rgb,
                   saturate(reach - length(point) * widestCircle() + 0.5));
    }
    sceneOut = vec4(sum / float(TAPS + 1), 1.0);
}
