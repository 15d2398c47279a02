#version 410 compatibility
// The tone curve and the edge filter.

#define OVERWORLD
#include "/lib/common.glsl"
#include "/lib/post/edge_filter.glsl"
#include "/lib/post/tone.glsl"

// A picture that is one grey up to a diagonal through the centre pixel, and another beyond it.
vec2 greys = vec2(0.5);

vec4 picturePixel(ivec2 offset) {
    return vec4(offset.x + offset.y > 0 ? greys.y : greys.x);
}

void test_flat_colour_is_left_alone() {
    assert_near(sharpened(antialiased(neighbourhood(), 1.0), neighbourhood(), 1.0), vec3(0.5),
                1e-6);
}

void test_a_stair_step_is_blended() {
    greys = vec2(0.0, 1.0);
    assert_between(antialiased(neighbourhood(), 1.0).r, 0.05, 0.5);
}

void test_a_faint_edge_is_sharpened_and_not_blended() {
    greys = vec2(0.5, 0.53);
    assert_near(antialiased(neighbourhood(), 1.0).r, 0.5, 0.0);
    assert_between(sharpened(vec3(0.5), neighbourhood(), 1.0).r, 0.45, 0.49);
}

void test_the_tone_curve_rises_from_black_to_white_without_a_step() {
    assert_near(toneMap(vec3(0.0)), vec3(0.0), 1e-3);
    assert_near(toneMap(vec3(MAX_RADIANCE)), vec3(1.0), 1e-3);
    for (float x = 0.001; x < 3.0; x *= 1.05) {
        assert_between(toneMap(vec3(x * 1.05)).g - toneMap(vec3(x)).g, 1e-5, 0.02);
    }
}
