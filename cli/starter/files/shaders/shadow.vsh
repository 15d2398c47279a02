#version 330 compatibility

#include "/lib/shadow_space.glsl"

out vec2 uv;

void main() {
    gl_Position = ftransform();
    gl_Position.xyz = distort_shadow(gl_Position.xyz);
    uv = (gl_TextureMatrix[0] * gl_MultiTexCoord0).xy;
}
