#version 330 compatibility
uniform sampler2D colortex0;
const bool colortex0MipmapEnabled = true;
in vec2 uv;
layout(location = 0) out vec4 color;
void main() { color = textureLod(colortex0, uv, 5.0); }
