#version 410 compatibility
// The shadow map's distortion.

#define OVERWORLD
#include "/lib/common.glsl"
#include "/lib/light/shadow_space.glsl"

vec2 texelOf(vec2 clip) {
    return 0.5 * float(shadowMapResolution) * distortShadowClip(vec3(clip, 0.0)).xy;
}

void test_texels_per_block_are_the_distortions_derivative() {
    const float BLOCKS = 0.05;
    vec2 outward = vec2(0.6, 0.8) * BLOCKS / shadowDistance;
    vec2 around = vec2(-outward.y, outward.x);
    for (float radius = 0.01; radius < 1.0; radius *= 3.0) {
        vec2 clip = normalize(outward) * radius;
        vec2 measured = vec2(distance(texelOf(clip + outward), texelOf(clip - outward)),
                             distance(texelOf(clip + around), texelOf(clip - around))) /
                        (2.0 * BLOCKS);
        assert_near(shadowTexelsPerBlock(clip) / measured, vec2(1.0), 0.005);
    }
}
