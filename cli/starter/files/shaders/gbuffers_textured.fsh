#version 330 compatibility
// What takes no light: the sun, the moon, clouds, beacon beams and glowing eyes.

uniform sampler2D gtexture;
uniform float alphaTestRef;

in vec2 uv;
in vec4 tint;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 color;

void main() {
    color = texture(gtexture, uv) * tint;
    if (color.a < alphaTestRef) discard;
}
