#version 410 compatibility
// Scattering in air and cloud.

#define OVERWORLD
#include "/lib/common.glsl"
#include "/lib/sky/atmosphere.glsl"
#include "/lib/sky/clouds.glsl"

void test_phase_functions_integrate_to_one() {
    const int RINGS = 2000;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < RINGS; ++i) {
        float cosine = 2.0 * (float(i) + 0.5) / float(RINGS) - 1.0;
        sum += vec2(phaseCloud(cosine), phaseRayleigh(cosine)) * 4.0 * PI / float(RINGS);
    }
    assert_near(sum, vec2(1.0), 0.002);
}

void test_clouds_scatter_both_forwards_and_backwards() {
    assert_less(phaseCloud(0.0), phaseCloud(-1.0));
    assert_less(phaseCloud(-1.0), phaseCloud(1.0));
}

void test_cloud_density_is_continuous_and_varies_on_every_axis() {
    vec3 greatestChange = vec3(0.0);
    for (int i = 0; i < 300; ++i) {
        vec3 point = vec3(float(i) * 37.0, CLOUD_BASE + 0.3 * CLOUD_THICKNESS, float(i) * 23.0);
        float density = cloudDensity(point);
        for (int axis = 0; axis < 3; ++axis) {
            greatestChange[axis] =
                max(greatestChange[axis], abs(cloudDensity(point + mat3(10.0)[axis]) - density));
            assert_near(cloudDensity(point + mat3(0.1)[axis]), density, 0.03);
        }
    }
    assert_near(greatestChange, vec3(0.65), 0.35);
}

void test_the_noise_itself_varies_with_height() {
    float meanChange = 0.0;
    for (int i = 0; i < 100; ++i) {
        vec3 point = float(i) * vec3(1.7, 0.3, 2.3);
        meanChange += abs(valueNoise(point + UP) - valueNoise(point)) / 100.0;
    }
    assert_between(meanChange, 0.1, 0.4);
}

void test_cloud_opacity_follows_beer_and_lambert() {
    const int STEPS = 260;
    float thinClouds = 0.0;
    for (int i = 0; i < 40; ++i) {
        vec3 direction = normalize(vec3(unitCircle(float(i)), 1.0).xzy);
        float opticalDepth = 0.0;
        for (int j = 0; j < STEPS; ++j) {
            float height = CLOUD_BASE + CLOUD_THICKNESS * (float(j) + 0.5) / float(STEPS);
            vec3 offset = direction * (height - cameraPosition.y) / direction.y;
            opticalDepth += cloudDensity(cameraPosition + cloudDrift() + offset) *
                            CLOUD_EXTINCTION * CLOUD_THICKNESS / (float(STEPS) * direction.y);
        }
        float opacity = 1.0 - exp(-opticalDepth);
        assert_near(1.0 - cumulus(direction, 100, 0.5).a, opacity, 0.03);
        thinClouds += float(opacity > 0.2 && opacity < 0.8);
    }
    assert_less(1.5, thinClouds);
}

// A plain sum over thin slabs, each dimmed by the cloud in front of it.
void test_cloud_colour_is_the_same_integral_as_its_opacity() {
    const int SLABS = 400;
    CloudLight light = cloudLight(3.0);
    vec2 marchedAndSummed = vec2(0.0);
    for (int i = 0; i < 12; ++i) {
        vec3 direction = normalize(vec3(unitCircle(float(i)), 1.0).xzy);
        float phase = phaseCloud(dot(direction, light.direction));
        float throughAir = exp((cameraPosition.y - CLOUD_BASE) / (direction.y * CLOUD_VISIBILITY));
        float opticalDepth = 0.0;
        for (int j = 0; j < SLABS; ++j) {
            float height = CLOUD_BASE + CLOUD_THICKNESS * (float(j) + 0.5) / float(SLABS);
            vec3 offset = direction * (height - cameraPosition.y) / direction.y;
            vec3 point = cameraPosition + cloudDrift() + offset;
            float slab = cloudDensity(point) * CLOUD_EXTINCTION * CLOUD_THICKNESS /
                         (float(SLABS) * direction.y);
            marchedAndSummed.y += luminance(cloudSource(point, light, phase)) * slab *
                                  exp(-opticalDepth - 0.5 * slab) * throughAir;
            opticalDepth += slab;
        }
        vec4 cloud = cumulus(direction, 60, 0.5);
        vec3 air = skyGlow(direction) * (1.0 - cloud.a) * (1.0 - throughAir);
        marchedAndSummed.x += luminance(cloud.rgb - air);
    }
    assert_near(marchedAndSummed.x / marchedAndSummed.y, 1.0, 0.04);
}

void test_the_air_column_matches_a_marched_one() {
    for (float cosine = 0.0; cosine <= 1.0; cosine += 0.25) {
        float marched = 0.0;
        for (float along = 0.25; along < 900.0; along += 0.5) {
            float altitude = length(vec2(sqrt(1.0 - square(cosine)), cosine) * along +
                                    vec2(0.0, PLANET_RADIUS)) -
                             PLANET_RADIUS;
            marched += 0.5 * exp(-altitude / RAYLEIGH_SCALE_HEIGHT);
        }
        assert_near(airColumn(0.0, cosine, RAYLEIGH_SCALE_HEIGHT) / marched, 1.0, 0.08);
    }
}

void test_the_noon_sky_is_blue_and_the_sunset_red() {
    vec3 noon = scatteredSunlight(normalize(vec3(1.0, 1.0, 0.0)), UP);
    vec3 sunset =
        scatteredSunlight(normalize(vec3(1.0, 0.03, 0.0)), normalize(vec3(1.0, 0.02, 0.0)));
    assert_less(2.0 * noon.r, noon.b);
    assert_less(2.0 * sunset.b, sunset.r);
}

void test_the_light_probes_follow_the_cloud_towards_the_light() {
    const vec3 LIGHT = vec3(0.6, 0.8, 0.0);
    vec2 probedAndMarched = vec2(0.0);
    for (int i = 0; i < 200; ++i) {
        vec3 point = vec3(float(i) * 37.0, CLOUD_BASE + 0.2 * CLOUD_THICKNESS, float(i) * 23.0);
        if (cloudDensity(point) < 0.5) continue;

        probedAndMarched.x += opticalDepthToLight(point, LIGHT);
        for (float along = 5.0; along < 250.0; along += 10.0) {
            probedAndMarched.y += 10.0 * CLOUD_EXTINCTION * cloudDensity(point + LIGHT * along);
        }
    }
    assert_near(probedAndMarched.x / probedAndMarched.y, 1.0, 0.2);
}
