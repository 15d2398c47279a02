#version 330 compatibility
// Shapes with no texture, such as leads and the outline of a block.

in vec4 tint;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 color;

void main() {
    color = tint;
}
