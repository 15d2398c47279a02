#version 330 compatibility
in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    float NoL = uv.x * 2.0 - 1.0;
    vec3 lit = vec3(pow(max(NoL, 0.0), 0.8)) + 0.2;
    color = vec4(pow(lit, vec3(1.0 / 2.2)), 1.0);
}
