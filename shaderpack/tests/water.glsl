#version 410 compatibility
// Waves, and water as a volume.

#define OVERWORLD
#include "/lib/common.glsl"
#include "/lib/water/caustics.glsl"
#include "/lib/water/medium.glsl"

void test_slopes_match_finite_differences() {
    const vec2 STEP = vec2(0.002, 0.0);
    const vec4 ALL = vec4(1.0);
    float steepest = 0.0;
    for (int i = 0; i < 100; ++i) {
        vec2 point = 6.0 * discPoint(i, 100, 0.0);
        vec2 differences =
            vec2(waveSum(point + STEP, ALL).height - waveSum(point - STEP, ALL).height,
                 waveSum(point + STEP.yx, ALL).height - waveSum(point - STEP.yx, ALL).height);
        assert_near(waveSum(point, ALL).slope, differences / (2.0 * STEP.x), 0.002);
        steepest = max(steepest, length(waveSum(point, ALL).slope));
    }
    assert_less(0.05, steepest);
}

void test_waves_stay_inside_their_block() {
    for (int i = 0; i < 1000; ++i) {
        assert_less(abs(waveDisplacement(60.0 * discPoint(i, 1000, 0.0))), 1.0 - WATER_REST_LEVEL);
    }
}

void test_caustics_move_light_without_adding_any() {
    float mean = 0.0;
    for (int i = 0; i < 2000; ++i) {
        mean += waveCaustics(40.0 * discPoint(i, 2000, 0.0), 2.0, 0.0) / 2000.0;
    }
    assert_near(mean, 1.0, 0.05);
}

void test_murk_matches_a_marched_integral() {
    const float DEPTH = 4.0;
    const float PATH = 5.0;
    for (float descent = -0.8; descent < 1.0; descent += 0.8) {
        vec3 marched = vec3(0.0);
        for (float along = 0.005; along < PATH; along += 0.01) {
            marched +=
                0.01 * waterTransmittance(DEFAULT_WATER_TINT, DEPTH + descent * along + along);
        }
        assert_near(waterMurk(DEFAULT_WATER_TINT, vec3(1.0), DEPTH, descent, PATH) / marched,
                    vec3(1.0), 0.005);
    }
}

// Each wave's frequency is sqrt(g k), for a crest speed of sqrt(g / k).
void test_long_waves_travel_faster_as_in_deep_water() {
    assert_near(waveFrequency(WAVE_NUMBERS.x) / WAVE_NUMBERS.x, 2.930, 0.002);
    assert_near(waveFrequency(WAVE_NUMBERS.w) / WAVE_NUMBERS.w, 0.810, 0.002);
}
