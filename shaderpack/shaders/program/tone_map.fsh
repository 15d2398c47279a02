// Averages the scene over frames, adds bloom, and turns it into the screen's colours.

#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/core/noise.glsl"
#include "/lib/post/history.glsl"
#include "/lib/post/tone.glsl"

in vec2 uv;
flat in float exposure;
flat in float bloomShare;
flat in vec3 previousEye;
in vec3 previousRay;

layout(location = 0) out vec4 pictureOut;

#if defined HAS_HISTORY
/* RENDERTARGETS: 1,12 */
layout(location = 1) out vec4 historyOut;
#else
/* RENDERTARGETS: 1 */
#endif

vec2 historyUv() {
    float depth = textureLod(nearestDepths, uv, 0.0).r;
    if (isHand(depth)) return uv;  // It moves with the camera.
    return clipToUv(previousEye + previousRay * viewDepth(depth, uv));
}

void main() {
#ifdef BLOOM
    vec3 surroundings = textureLod(bloomAndExposure, uv, 0.0).rgb * exposure;
#endif
#if defined HAS_HISTORY
    historyOut = finiteOrZero(accumulate(uv, historyUv(), exposure));
    vec3 exposed = historyOut.rgb * exposure;
#else
    vec3 exposed = texelFetch(sceneColors, ivec2(gl_FragCoord.xy), 0).rgb * exposure;
#endif
#ifdef BLOOM
    exposed = mix(exposed, surroundings, bloomShare);
    #if defined AUTO_EXPOSURE && !defined STUDIO
    exposed *= localExposure(luminance(surroundings));
    #endif
#endif

    // One step of dither, or the sky would band in 8 bits.
    vec3 color =
        toneMap(darkAdapted(exposed, exposure)) + (gradientNoise(gl_FragCoord.xy) - 0.5) / 255.0;
    pictureOut = vec4(color, luminance(color));
}
