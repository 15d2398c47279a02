#version 330 compatibility

out vec2 uv;
out vec2 light_level; // x from blocks such as torches, y from the sky
out vec4 tint;
out vec3 view_position;
out vec3 view_normal;

void main() {
    gl_Position = ftransform();
    uv = (gl_TextureMatrix[0] * gl_MultiTexCoord0).xy;
    light_level = (gl_TextureMatrix[1] * gl_MultiTexCoord1).xy;
    tint = gl_Color;
    view_position = (gl_ModelViewMatrix * gl_Vertex).xyz;
    view_normal = gl_NormalMatrix * gl_Normal;
}
