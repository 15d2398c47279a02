// Records what a caster does to the light that passes through it.

#include "/lib/common.glsl"
#include "/lib/light/shadow_space.glsl"

uniform sampler2D gtexture;

#if !defined SOLID
in vec2 uv;
    #if !defined CUTOUT
flat in vec4 casterTint;
    #endif
#endif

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
    #if !defined CUTOUT
    if (casterTint.a > 0.0) {
        color *= casterTint;
        casterOut = casterTint.a == WATER_CASTER
                        ? casterTint
                        : vec4(color.rgb, max(color.a, MIN_CASTER_OPACITY));
        return;
    }
    #endif
    if (color.a < CASTER_ALPHA_CUTOFF) discard;
#endif
}
