// Averages the scene over frames, adds bloom, and turns it into the screen's colours.

#include "/lib/common.glsl"
#include "/lib/core/noise.glsl"
#include "/lib/post/history.glsl"
#include "/lib/post/tone.glsl"
#include "/lib/water/eye.glsl"

in vec2 uv;

layout(location = 0) out vec4 pictureOut;

#if defined HAS_HISTORY
/* RENDERTARGETS: 1,12 */
layout(location = 1) out vec4 historyOut;
#else
/* RENDERTARGETS: 1 */
#endif

// The share of light that a lens, or water, spreads around.
float bloomShare() {
    return mix(0.055, 0.14, submersion(storedEye())) * percent(BLOOM_STRENGTH);
}

void main() {
    float exposure = sceneExposure();
#if defined HAS_HISTORY
    historyOut = finiteOrZero(accumulate(uv, exposure));
    vec3 exposed = decompress(historyOut.rgb);
#else
    vec3 exposed = texelFetch(colortex0, ivec2(gl_FragCoord.xy), 0).rgb * exposure;
#endif
#ifdef BLOOM
    exposed = mix(exposed, textureLod(colortex14, uv, 0.0).rgb * exposure, bloomShare());
#endif

    // One step of dither, or the sky would band in 8 bits.
    vec3 color = toneMap(darkAdapted(exposed / exposure) * exposure) +
                 (gradientNoise(gl_FragCoord.xy) - 0.5) / 255.0;
    pictureOut = vec4(color, luminance(color));
}
