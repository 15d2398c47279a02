// What near and distant water leave in colortex8 for the water pass.

#if !defined WATER_GLINT_GLSL
#define WATER_GLINT_GLSL

#include "/lib/light/shading.glsl"

// The key light's highlight, were nothing in its way. Most water has none to speak of.
vec3 waterHighlight(vec3 position, vec3 faceNormal) {
    vec3 glint = vec3(0.0);
#if defined SHADOW_CASTING_LIGHT
    vec3 l = keyDirection();
    vec3 v = normalize(sceneEye() - position);
    // No wave is steep enough to mirror the light from further off than this.
    const float STEEPEST_COSINE = 0.88;
    if (dot(faceNormal, l) > 0.0 && dot(faceNormal, v + l) > STEEPEST_COSINE * length(v + l)) {
        WaterSurface water = waterSurface(position, faceNormal);
        SpecularLobe lobe = specularLobe(water.normal, v, l, water.roughness, vec3(WATER_F0));
        // Light that comes through an overcast sky has no disc to mirror.
        glint = highlight(lobe, keyLight() * saturate(dot(water.normal, l))) * (1.0 - rainStrength);
    }
#endif
    return max(glint - 0.01 * luminance(skyAmbient()), 0.0);
}

// What is left of that highlight in `shadow`, and how much of the sky the water sees.
vec4 waterGlint(vec3 glint, Shadow shadow, vec3 position, float skyLight) {
    if (glint != vec3(0.0)) glint *= shadow.transmittance * keyExposure(position, skyLight);
    return vec4(glint, skyExposure(skyLight));
}

#endif
