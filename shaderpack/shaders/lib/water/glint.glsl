// What near and distant water leave in colortex8 for the water pass.

#if !defined WATER_GLINT_GLSL
#define WATER_GLINT_GLSL

#include "/lib/light/shading.glsl"

// The key light's highlight, and how much of the sky the water sees.
vec4 waterGlint(vec3 position, vec3 faceNormal, float skyLight, float noise) {
    vec3 glint = vec3(0.0);
#if defined SHADOW_CASTING_LIGHT
    vec3 l = keyDirection();
    vec3 v = normalize(sceneEye() - position);
    // No wave is steep enough to mirror the light from further off than this.
    const float STEEPEST_COSINE = 0.88;
    if (dot(faceNormal, l) > 0.0 && dot(faceNormal, v + l) > STEEPEST_COSINE * length(v + l)) {
        WaterSurface water = waterSurface(position, faceNormal);
        SpecularLobe lobe = specularLobe(water.normal, v, l, water.roughness, vec3(WATER_F0));
        glint = highlight(lobe, keyLight() * saturate(dot(water.normal, l)));

        // Most water has no highlight to speak of, and needs no shadow.
        if (luminance(glint) > 0.01 * luminance(skyAmbient())) {
            glint *= keyExposure(position, skyLight) *
                     keyShadow(position, faceNormal, skyLight, noise).transmittance;
        }
    }
#endif
    return vec4(glint, skyExposure(skyLight));
}

#endif
