#version 410 compatibility
// Reflection at a surface, against the double-precision reference and the laws it must obey.

#define OVERWORLD
#include "/lib/common.glsl"
#include "/lib/light/shading.glsl"
#include "/lib/surface/block_materials.glsl"
#include "include/optics_reference.glsl"

vec3 tilted(float angle) {
    return vec3(sin(angle), cos(angle), 0.0);
}

Material materialFrom(vec4 channels, vec3 color) {
    return materialOf(Surface(-UP, UP, UP, vec2(0.0), 1.0, color, channels));
}

void test_direct_light_matches_the_reference() {
    for (int i = 0; i < LOBES.length(); ++i) {
        SpecularLobe lobe = specularLobe(UP, tilted(LOBE_VIEW_ANGLE), tilted(-LOBES[i].y),
                                         LOBES[i].x, vec3(LOBE_F0));
        assert_near(lobe.brdf.r / LOBES[i].z, 1.0, 0.002);
        assert_near(diffuseBrdf(vec3(1.0), 0.0, lobe.fresnel).r, LOBES[i].w, 1e-5);
        assert_near(diffuseBrdf(vec3(1.0), 1.0, lobe.fresnel).r, 0.0, 0.0);
    }
}

void test_the_lobe_is_reciprocal() {
    vec3 a = normalize(vec3(0.3, 0.2, 0.8));
    vec3 b = normalize(vec3(-0.5, 0.9, -0.4));
    assert_near(specularLobe(UP, a, b, 0.4, vec3(0.3)).brdf,
                specularLobe(UP, b, a, 0.4, vec3(0.3)).brdf, 1e-6);
}

void test_the_lobe_gains_no_energy() {
    const int SAMPLES = 2000;
    for (float roughness = 0.4; roughness < 1.1; roughness += 0.3) {
        float reflected = 0.0;
        for (int i = 0; i < SAMPLES; ++i) {
            // Points of a disc, lifted to the hemisphere, have the cosine's density.
            vec2 point = discPoint(i, SAMPLES, 0.0);
            vec3 l = vec3(point.x, sqrt(1.0 - dot(point, point)), point.y);
            reflected +=
                specularLobe(UP, tilted(0.6), l, roughness, vec3(1.0)).brdf.r * PI / float(SAMPLES);
        }
        assert_between(reflected, 0.3, 1.0);
    }
}

void test_nothing_reflects_from_behind() {
    assert_near(specularLobe(UP, tilted(0.5), -tilted(0.5), 0.3, vec3(1.0)).brdf, vec3(0.0), 0.0);
    assert_near(specularLobe(UP, tilted(2.0), tilted(0.5), 0.3, vec3(1.0)).brdf, vec3(0.0), 0.0);
}

void test_roughness_has_a_floor() {
    assert_near(specularLobe(UP, UP, UP, 0.0, vec3(1.0)).brdf,
                specularLobe(UP, UP, UP, 0.045, vec3(1.0)).brdf, 0.0);
}

void test_water_follows_fresnel() {
    assert_near(fresnelDielectric(1.0, WATER_INDEX), 0.0204, 5e-5);
    for (int i = 0; i < WATER_FRESNEL.length(); ++i) {
        float cosine = cos(WATER_FRESNEL[i].x);
        assert_near(fresnelDielectric(cosine, WATER_INDEX), WATER_FRESNEL[i].y, 1e-4);
        assert_near(fresnelDielectric(cosine, 1.0 / WATER_INDEX), WATER_FRESNEL[i].z, 1e-3);
    }
}

void test_the_environment_fit_matches_the_integral() {
    for (int i = 0; i < SPLIT_SUMS.length(); ++i) {
        vec4 row = SPLIT_SUMS[i];
        assert_near(environmentBrdf(vec3(1.0, 0.0, 0.0), row.y, row.x).rg, row.zw, 0.012);
    }
}

void test_the_short_formula_for_matte_surfaces_matches_the_integral() {
    for (int i = 0; i < SPLIT_SUMS.length(); ++i) {
        vec4 row = SPLIT_SUMS[i];
        assert_near(environmentBrdf(vec3(GLASS_F0), row.y, row.x).r, mix(row.w, row.z, GLASS_F0),
                    0.008);
    }
}

void test_a_white_metal_loses_no_light_and_a_coloured_one_gains_none() {
    const vec3 F0 = vec3(1.0, 0.6, 0.1);
    for (int i = 0; i < SPLIT_SUMS.length(); ++i) {
        vec4 row = SPLIT_SUMS[i];
        vec3 lobe = mix(vec3(row.w), vec3(row.z), F0) * (1.0 - scratchedShare(row.y));
        vec3 total = lobe + metalHaze(F0, row.y, row.x);
        assert_near(total.r, 1.0, 0.012);
        assert_less(total.g, F0.g + row.w + 0.005);
    }
}

void test_a_texel_as_bright_as_its_metal_does_not_darken_it() {
    assert_near(conductorF0(0, vec3(CONDUCTOR_F0[0].r)), CONDUCTOR_F0[0], 1e-5);
    assert_less(maxOf(conductorF0(1, vec3(1.0))), 1.0);
}

void test_normals_survive_packing_all_over_the_sphere() {
    for (int i = 0; i <= 500; ++i) {
        float y = float(i) / 250.0 - 1.0;
        vec3 normal =
            normalize(vec3(sqrt(saturate(1.0 - y * y)) * unitCircle(float(i) * 2.4), y).xzy);
        assert_near(decodeOctahedral(round(encodeOctahedral(normal) * 65535.0) / 65535.0), normal,
                    1e-4);
    }
    assert_near(coarseDirection(coarseDirectionCode(UP)), UP, 1e-6);
}

void test_a_reflection_is_as_bright_on_clear_glass_as_on_tinted() {
    Shading shading = Shading(vec3(0.0), vec3(0.3), vec3(0.1));
    for (float opacity = 0.0; opacity < 1.0; opacity += 0.4) {
        vec4 blended = blendable(shading, opacity);
        assert_near(blended.a, 0.1 + 0.9 * opacity, 1e-5);
        assert_near(blended.rgb * blended.a, shading.specular, 1e-5);
    }
}

void test_gold_and_iron_reflect_in_different_colours() {
    Material iron = materialFrom(vec4(1.0, 230.0 / 255.0, 0.0, 1.0), vec3(1.0));
    Material gold = materialFrom(vec4(1.0, 231.0 / 255.0, 0.0, 1.0), vec3(1.0));
    assert_near(iron.f0.r / iron.f0.b, 1.0, 0.1);
    assert_less(2.0, gold.f0.r / gold.f0.b);
    assert_near(gold.metalness, 1.0, 0.0);
}

void test_labpbr_channels_switch_meaning_at_the_standard_codes() {
    assert_near(materialFrom(vec4(0.0, 229.0, 0.0, 0.0) / 255.0, vec3(1.0)).metalness, 0.0, 0.0);
    assert_near(materialFrom(vec4(0.0, 1.0, 0.0, 0.0), vec3(1.0, 0.0, 0.0)).f0, vec3(1.0, 0.0, 0.0),
                1e-5);
    assert_near(porosityOf(vec4(64.0 / 255.0)), 1.0, 1e-5);
    assert_near(porosityOf(vec4(65.0 / 255.0)), 0.0, 0.0);
    assert_near(materialFrom(vec4(64.0 / 255.0), vec3(1.0)).subsurface, 0.0, 0.0);
    assert_near(materialFrom(vec4(1.0), vec3(1.0)).subsurface, 1.0, 1e-5);
    assert_near(materialFrom(vec4(254.0 / 255.0), vec3(1.0)).emission, 1.0, 1e-5);
    assert_near(materialFrom(vec4(1.0), vec3(1.0)).emission, 0.0, 0.0);
}

void test_metal_and_glass_without_maps_are_glossy_dielectrics() {
    Material metal = materialFrom(blockChannels(ID_METAL, vec3(1.0)), vec3(1.0));
    assert_near(vec3(metal.f0.r, metal.roughness, metal.metalness), vec3(0.04, 0.4, 0.0), 1e-5);
    Material glass = materialFrom(blockChannels(ID_GLASS, vec3(1.0)), vec3(1.0));
    assert_near(vec2(glass.f0.r, glass.roughness), vec2(0.04, 0.1), 1e-5);
}
