#include "/lib/shadow_space.glsl"

uniform sampler2DShadow shadowtex0;
uniform mat4 gbufferModelViewInverse;
uniform mat4 shadowModelView;
uniform mat4 shadowProjection;
uniform vec3 shadowLightPosition;

// How much of the sun or moon a surface sees, from 0 to 1. The arguments are in view space.
float sun_visibility(vec3 position, vec3 normal) {
    float facing = smoothstep(0.0, 0.2, dot(normal, normalize(shadowLightPosition)));
    float range = length(position);

    // Step off the surface by about a texel, or it would shadow itself in stripes.
    position += normal * (60.0 + 8.0 * range) / float(shadowMapResolution);
    vec4 clip = shadowProjection * (shadowModelView * (gbufferModelViewInverse * vec4(position, 1.0)));
    float lit = texture(shadowtex0, distort_shadow(clip.xyz) * 0.5 + 0.5);

    // Fade out before the shadow map ends.
    return facing * mix(lit, 1.0, smoothstep(0.7, 0.9, range / shadowDistance));
}
