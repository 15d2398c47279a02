#version 410 compatibility
// The edge filter's one pass, against antialiasing and then sharpening as two.

#define OVERWORLD
#include "/lib/common.glsl"
#include "/lib/core/noise.glsl"
#include "/lib/post/edge_filter.glsl"

ivec2 drawnPixel = ivec2(0);
int fetches = 0;

// Two textured faces with texels five pixels wide, which meet along an aliased, slanted edge.
vec4 picturePixel(ivec2 offset) {
    ++fetches;
    vec2 point = vec2(drawnPixel + offset) * mat2(0.94, 0.34, -0.34, 0.94);
    return vec4((point.x > 20.0 ? 0.6 : 0.25) + 0.15 * gradientNoise(floor(point / 5.0)));
}

vec4 antialiasedPixel(ivec2 pixel) {
    drawnPixel = pixel;
    return vec4(antialiased(neighbourhood(), 1.0).g);
}

void test_one_pass_is_within_45_decibels_of_two() {
    const int SIDE = 32;
    float strength = percent(SHARPENING);
    float squaredError = 0.0;
    for (int i = 0; i < SIDE * SIDE; ++i) {
        ivec2 pixel = ivec2(i % SIDE, i / SIDE);
        Neighbourhood first = Neighbourhood(
            antialiasedPixel(pixel), antialiasedPixel(pixel + ivec2(0, 1)),
            antialiasedPixel(pixel - ivec2(0, 1)), antialiasedPixel(pixel + ivec2(1, 0)),
            antialiasedPixel(pixel - ivec2(1, 0)));
        drawnPixel = pixel;
        squaredError += square(edgeFiltered(1.0, strength).g -
                               sharpened(first.centre.rgb, first, strength).g);
    }
    float decibels = -10.0 * log(squaredError / float(SIDE * SIDE)) / log(10.0);
    assert_between(decibels, 45.0, 100.0);
}

void test_one_pass_makes_about_half_the_fetches_of_two() {
    for (int i = 0; i < 256; ++i) {
        drawnPixel = ivec2(i % 32, i / 32);
        edgeFiltered(1.0, 0.0);
        edgeFiltered(0.0, 1.0);
    }
    float apart = float(fetches);
    fetches = 0;
    for (int i = 0; i < 256; ++i) {
        drawnPixel = ivec2(i % 32, i / 32);
        edgeFiltered(1.0, 1.0);
    }
    assert_between(float(fetches) / apart, 0.5, 0.6);
}
