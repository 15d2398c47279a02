#version 330 compatibility
uniform float viewWidht;
/* RENDERTARGETS: 1 */
void main() { gl_FragData[0] = vec4(1.0 + viewWidht); }
