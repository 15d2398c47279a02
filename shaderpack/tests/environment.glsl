#version 410 compatibility
// The integrals over the sky, and the lights that are not the sun.

#define OVERWORLD
#include "/lib/common.glsl"
#include "/lib/light/environment_integrals.glsl"
#include "/lib/light/local_lights.glsl"
#include "/lib/sky/studio.glsl"

const int UNIFORM_SKY = 0;
const int ONE_SPOT = 1;
const int OVERCAST = 2;
const int STUDIO_SKY = 3;
int sky = UNIFORM_SKY;

const vec3 SPOT = vec3(0.6, 0.8, 0.0);

vec3 environmentRadiance(vec3 direction, float solidAngle) {
    if (sky == ONE_SPOT) return vec3(0.01 + 100.0 * smoothstep(0.8, 1.0, dot(direction, SPOT)));
    if (sky == OVERCAST) return vec3(direction.y > 0.0 ? 1.0 : 0.2);
    if (sky == STUDIO_SKY) return studioRadiance(direction);
    return vec3(0.5);
}

void test_a_uniform_sky_lights_every_normal_alike_and_casts_no_shadow() {
    assert_near(filteredEnvironment(UP, 1.0), vec3(0.5), 1e-4);
    assert_near(filteredEnvironment(-SPOT, 0.25), vec3(0.5), 1e-4);
    assert_less(length(environmentMoment()), 0.01);
}

void test_the_roughest_level_is_cosine_weighted() {
    // A surface tilted by t sees (1 + cos t) / 2 of the upper half.
    sky = OVERCAST;
    assert_near(filteredEnvironment(SPOT, 1.0).r, mix(0.2, 1.0, 0.5 + 0.5 * SPOT.y), 0.03);
}

void test_one_bright_spot_is_nearly_all_key() {
    sky = ONE_SPOT;
    assert_between(length(environmentMoment()), 0.9, 1.0);
    assert_near(normalize(environmentMoment()), SPOT, 0.1);
}

void test_an_overcast_sky_is_partly_key() {
    sky = OVERCAST;
    assert_near(environmentMoment(), UP / 3.0, 0.02);
}

void test_the_studio_casts_shadows_from_its_dominant_direction() {
    sky = STUDIO_SKY;
    assert_near(normalize(environmentMoment()), studioKeyDirection(), 0.02);
}

void test_block_light_rises_with_its_level_from_nothing() {
    assert_near(blockLight(0.0), 0.0, 0.0);
    for (int level = 1; level <= 15; ++level) {
        assert_less(blockLight(float(level - 1) / 15.0), blockLight(float(level) / 15.0));
    }
}
