#version 330 compatibility
// shaderpack-ignore-file unknown-macro, unknown-uniform
uniform float frameTimeCountr;
/* RENDERTARGETS: 1 */
void main() { gl_FragData[0] = vec4(0.2, 0.4, 0.6 + frameTimeCountr, 0.8); }
