// Captures the surroundings in every direction, for ambient light and reflections.

#include "/lib/common.glsl"
#include "/lib/core/packing.glsl"
#include "/lib/sky/sky.glsl"
#if defined HAS_CLOUDS
    #include "/lib/sky/clouds.glsl"
#endif

in vec2 uv;

/* RENDERTARGETS: 5 */
layout(location = 0) out vec4 skyOut;

// Level ground under the open sky, which is what lights the undersides of things.
vec3 groundRadiance() {
    const vec3 ALBEDO = vec3(0.31, 0.29, 0.24);
    return ALBEDO * (keyIlluminance() * keyDirection().y / PI + 1.5 * skyGlow(UP));
}

void main() {
#if defined HAS_CLOUDS
    // The sky hardly changes in six quick frames.
    const float QUICK_FRAME = 0.05;
    skyOut = finiteOrZero(texelFetch(skyCapture, ivec2(gl_FragCoord.xy), 0));
    if (skyOut != vec4(0.0) && frameTime < QUICK_FRAME && isResting(gl_FragCoord.y, 6)) return;
#endif

    vec3 direction = decodeOctahedral(uv);
    skyOut = vec4(skyGlow(direction), 1.0);

#if defined HAS_CLOUDS
    const int STEPS = 8 + 2 * CLOUD_QUALITY;
    if (direction.y > 0.0) skyOut = behindCloud(skyOut, cumulus(direction, STEPS, 0.5));
#endif
#if defined HAS_ATMOSPHERE
    skyOut.rgb = mix(skyOut.rgb, groundRadiance(), smoothRamp(-0.02, -0.2, direction.y));
#endif
}
