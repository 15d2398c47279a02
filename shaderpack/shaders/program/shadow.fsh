// Records what a caster does to the light that passes through it.

#include "/lib/common.glsl"
#include "/lib/light/shadow_space.glsl"
#include "/lib/surface/ids.glsl"

uniform sampler2D gtexture;

in vec2 uv;
flat in vec4 casterTint;
flat in int casterId;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 casterOut;

void main() {
#if defined HAS_ENTITY_MIRROR
    if (!isInShadowMap(gl_FragCoord.xy)) discard;
#endif

    casterOut = shadowcolor0ClearColor;

#if !defined SOLID
    // Smaller mip levels would close the gaps between leaves.
    vec4 color = textureLod(gtexture, uv, 0.0);
    if (casterId == ID_WATER) {
        casterOut = vec4(casterTint.rgb, WATER_CASTER);
    } else if (casterTint.a > 0.5) {
        casterOut =
            vec4(color.rgb * casterTint.rgb, max(color.a * MAX_CASTER_OPACITY, MIN_CASTER_OPACITY));
    } else if (color.a < CASTER_ALPHA_CUTOFF) {
        discard;
    }
#endif
}
