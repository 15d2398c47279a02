#version 410 compatibility
// How traced reflections and mirrored entities fade.

#define OVERWORLD
#include "/lib/common.glsl"
#include "/lib/light/entity_mirror.glsl"
#include "/lib/light/screen_trace.glsl"

// For a ray from the eye whose direction has this z, and a hit `depth` blocks ahead.
float confidenceAt(float u, float depth, float z) {
    vec3 hit = vec3(u, 0.5, viewToScreen(vec3(0.0, 0.0, -depth)).z);
    return hitConfidence(vec3(0.0), vec3(sqrt(1.0 - z * z), 0.0, z), hit);
}

void test_a_hit_fades_over_the_screens_border() {
    assert_near(confidenceAt(0.0, 10.0, -1.0), 0.0, 1e-3);
    assert_near(confidenceAt(0.03, 10.0, -1.0), 0.5, 0.01);
    assert_near(confidenceAt(0.06, 10.0, -1.0), 1.0, 1e-3);
    assert_near(confidenceAt(0.97, 10.0, -1.0), 0.5, 0.01);
}

void test_a_hit_fades_with_distance_and_towards_the_eye() {
    assert_between(confidenceAt(0.5, 0.87 * float(SSR_REACH), -1.0), 0.3, 0.7);
    assert_near(confidenceAt(0.5, float(SSR_REACH), -1.0), 0.0, 0.01);
    assert_between(confidenceAt(0.5, 10.0, 0.5), 0.3, 0.7);
    assert_near(confidenceAt(0.5, 10.0, 0.9), 0.0, 0.0);
}

void test_mirrored_entities_fade_with_roughness() {
    assert_near(mirrorStrength(0.1), 2.0 / 3.0, 1e-5);
    assert_near(mirrorStrength(0.4), 0.0, 0.0);
}
