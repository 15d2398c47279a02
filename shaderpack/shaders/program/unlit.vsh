// The vertex stage of geometry that has no material.

#include "/lib/common.glsl"
#include "/lib/geometry/vertex.glsl"

out vec2 uv;
out vec2 light;
out vec4 tint;
out vec3 scenePosition;

void main() {
    vec3 view = vertexViewPosition();
    uv = vertexUv();
    light = vertexLight();
    tint = gl_Color;
    scenePosition = viewToScene(view);
    gl_Position = jitteredClipPosition(view);
}
