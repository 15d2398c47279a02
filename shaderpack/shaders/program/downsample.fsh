// The scene at a quarter of its size, for bloom, with its log luminance for the light meter.

#include "/lib/common.glsl"

in vec2 uv;

/* RENDERTARGETS: 13 */
layout(location = 0) out vec4 smallOut;

void main() {
    // Each fetch averages four of the sixteen pixels.
    vec3 mean = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        mean += 0.25 * textureLod(sceneColors, uv + squareCorner(i) * pixelSize, 0.0).rgb;
    }
    // The floor keeps black corners from outweighing what is being looked at. A deep red
    // has little luminance, and would be exposed until it glared.
    smallOut = vec4(mean, log2(mix(luminance(mean), maxOf(mean), 0.25) + 0.003));
}
