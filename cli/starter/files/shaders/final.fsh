#version 330 compatibility
// The last pass: it reads the drawn world from colortex0 and writes the screen.

#include "/lib/settings.glsl"
#include "/lib/color.glsl"

uniform sampler2D colortex0;

in vec2 uv;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(with_saturation(texture(colortex0, uv).rgb, SATURATION), 1.0);
}
