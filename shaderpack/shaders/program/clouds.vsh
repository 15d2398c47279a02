// Covers the part of the clouds' buffer that is in use.

#include "/lib/geometry/fullscreen.glsl"

uniform vec2 screenSkyShare;

void main() {
    coverTarget();
    gl_Position.xy = uv * screenSkyShare * 2.0 - 1.0;
}
