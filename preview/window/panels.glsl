// Draws Dear ImGui's triangles. VERTEX is defined for the vertex stage.

#ifdef VERTEX
layout(location = 0) uniform vec2 window_size;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner_uv;
layout(location = 2) in vec4 corner_color;
out vec2 uv;
out vec4 color;

void main() {
    uv = corner_uv;
    color = corner_color;
    gl_Position = vec4((position / window_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
#else
layout(binding = 0) uniform sampler2D picture;
in vec2 uv;
in vec4 color;
out vec4 result;

void main() {
    result = color * textureLod(picture, uv, 0.0);
}
#endif
