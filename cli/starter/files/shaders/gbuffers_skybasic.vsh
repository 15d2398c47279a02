#version 330 compatibility

out vec4 tint;
out vec3 view_position;

void main() {
    gl_Position = ftransform();
    tint = gl_Color;
    view_position = (gl_ModelViewMatrix * gl_Vertex).xyz;
}
