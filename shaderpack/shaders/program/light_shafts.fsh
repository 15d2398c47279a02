// Shafts of light, as a blur of the open sky towards the sun or moon. Mitchell 2007, "Volumetric
// Light Scattering as a Post-Process". Only depth says where the sky is, so bright walls make none.

#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/sky/fog.glsl"

in vec2 uv;

/* RENDERTARGETS: 13 */
layout(location = 0) out vec4 shaftsOut;

float openSky(vec2 point) {
    if (opaqueDepth(point) < SKY_DEPTH) return 0.0;
#if defined HAS_CLOUDS
    return textureLod(colortex7, point, 0.0).a;
#else
    return 1.0;
#endif
}

void main() {
    const int TAPS = 14;
    // Alpha is the share of the key light. The rest may be the depth pyramid, which water needs.
    shaftsOut = vec4(texelFetch(colortex13, ivec2(gl_FragCoord.xy), 0).rgb, 0.0);

    vec3 light = mat3(gbufferModelView) * keyDirection();
    // Once the light is far off screen, nothing says what is in its way.
    float inView = smoothstep(0.35, 0.7, -light.z);
    if (inView <= 0.0) return;

    vec2 lightUv = viewToScreen(light * 100.0).xy;
    float noise = pixelNoise(gl_FragCoord.xy);
    float open = 0.0;
    for (int i = 0; i < TAPS; ++i) {
        open += openSky(mix(uv, lightUv, (float(i) + noise) / float(TAPS)));
    }

    // Shafts need air in front of what they cross, and show best when the light is low.
    float air = 1.0 - exp(-opaqueDepth(uv) / 24.0);
    float haze = mix(0.022, 0.005, smoothstep(0.1, 0.6, keyDirection().y)) * percent(HAZE);
    float phase = phaseHenyeyGreenstein(dot(sceneDirection(uv), keyDirection()), 0.7);
    shaftsOut.a = 4.0 * haze * phase * air * inView * open / float(TAPS);
}
