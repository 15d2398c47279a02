// Keeps each of an entity's two copies to its own part of the map.

#include "/lib/common.glsl"
#include "/lib/light/entity_mirror.glsl"

uniform sampler2D gtexture;

in vec2 uv;
in float height;
flat in vec4 tint;
flat in vec4 overlay;
flat in int isMirrored;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 colorOut;

void main() {
    vec4 color = textureLod(gtexture, uv, 0.0) * tint;
    vec4 tile = mirrorTile();
    bool isInTile = isOnScreen((gl_FragCoord.xy / float(shadowMapResolution) - tile.xy) / tile.zw);
    bool belongs = isMirrored == 1 ? isInTile && height >= 0.0 : isInShadowMap(gl_FragCoord.xy);
    if (!belongs || color.a < CASTER_ALPHA_CUTOFF) discard;

    colorOut = isMirrored == 1 ? vec4(mix(color.rgb, overlay.rgb, overlay.a), 1.0)
                               : shadowcolor0ClearColor;
}
