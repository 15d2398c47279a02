#version 330 compatibility
#include "/lib/settings.glsl"
uniform float frameTimeCounter;
in vec2 uv;
// Red rises to the right, green is LEVEL in the top half, and blue says what else is on.
void main() {
    float blue = 0.2 * frameTimeCounter;
#ifdef GLOW
    blue += 0.2 * glow();
#endif
#ifdef DISTANT_HORIZONS
    blue += 0.4;
#endif
    gl_FragData[0] = vec4(uv.x, uv.y > 0.5 ? 0.2 * float(LEVEL) : 0.0, blue, 1.0);
}
