#version 410 compatibility
// The End's sky.

#define END
#include "/lib/common.glsl"
#include "/lib/light/environment_integrals.glsl"
#include "/lib/sky/sky.glsl"

vec3 environmentRadiance(vec3 direction, float solidAngle) {
    return skyGlow(direction);
}

void test_the_end_casts_shadows_from_its_dominant_direction() {
    assert_near(normalize(environmentMoment()), keyDirection(), 0.03);
}
