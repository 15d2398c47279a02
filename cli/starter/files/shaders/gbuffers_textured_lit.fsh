#version 330 compatibility
// Terrain, water, mobs, particles and the hand all fall back to this program. To treat one of
// them differently, add its own, such as gbuffers_water.

#include "/lib/settings.glsl"
#include "/lib/fog.glsl"
#include "/lib/sunlight.glsl"

uniform sampler2D gtexture;
uniform sampler2D lightmap;
uniform vec4 entityColor;
uniform float alphaTestRef;
uniform float rainStrength;

in vec2 uv;
in vec2 light_level;
in vec4 tint;
in vec3 view_position;
in vec3 view_normal;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 color;

void main() {
    color = texture(gtexture, uv) * tint;
    if (color.a < min(alphaTestRef, 0.1)) discard; // For the dying dragon it is huge.
    color.rgb = mix(color.rgb, entityColor.rgb, entityColor.a); // The red flash of a hurt mob.

    vec3 light = texture(lightmap, light_level).rgb;
#ifdef SHADOWS
    // A shadow dims the sky's light but never a torch's, and rain clouds wash it out.
    float sun = max(sun_visibility(view_position, view_normal), rainStrength);
    vec3 without_sky = texture(lightmap, vec2(light_level.x, 1.0 / 32.0)).rgb;
    light = max(light * mix(SHADOW_BRIGHTNESS, 1.0, sun), without_sky);
#endif
    color.rgb = with_fog(color.rgb * light, view_position);
}
