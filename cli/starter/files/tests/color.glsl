// Each `void test_...()` runs on the GPU, against the pack's own code.
#include "/lib/color.glsl"

void test_saturation_keeps_brightness() {
    vec3 brick = vec3(0.6, 0.3, 0.2);
    assert_near(luma(with_saturation(brick, 1.5)), luma(brick), 1e-5);
}

void test_no_saturation_is_grey() {
    assert_near(with_saturation(vec3(0.0, 1.0, 0.0), 0.0), vec3(0.7152), 1e-5);
}
