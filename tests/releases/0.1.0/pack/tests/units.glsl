#version 330 compatibility
#include "/lib/settings.glsl"
#include "include/half.glsl"

void test_every_assertion() {
    assert_true(LEVEL == 2);
    assert_near(half_of(glow()), 0.5, 1e-6);
    assert_near(vec2(1.0), vec2(1.05), 0.1);
    assert_near(vec3(1.0), vec3(1.05), 0.1);
    assert_near(vec4(1.0), vec4(1.05), 0.1);
    assert_equal(LEVEL, 2);
    assert_equal(3u, 3u);
    assert_less(1.0, 2.0);
    assert_between(0.5, 0.0, 1.0);
    assert_finite(1.0);
    assert_finite(vec2(1.0));
    assert_finite(vec3(1.0));
    assert_finite(vec4(1.0));
}
