#version 330 compatibility
// The world from the sun. Only its depth is used, as shadowtex0.

uniform sampler2D gtexture;

in vec2 uv;

void main() {
    // Light passes through water, glass and the gaps in leaves.
    if (texture(gtexture, uv).a < 0.9) discard;
}
