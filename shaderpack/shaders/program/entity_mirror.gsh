// Emits each triangle of an entity for the shadow map, and again for the mirrored view.

#include "/lib/common.glsl"
#include "/lib/light/entity_mirror.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 6) out;

in vec2 vertexTexel[];
in vec4 vertexTint[];
in vec4 vertexOverlay[];

out vec2 uv;
out float height;
flat out vec4 tint;
flat out vec4 overlay;
flat out int isMirrored;

void emit(int vertex, bool mirrored) {
    vec3 scene = gl_in[vertex].gl_Position.xyz;
    uv = vertexTexel[vertex];
    height = heightAboveMirror(scene);
    tint = vertexTint[vertex];
    overlay = vertexOverlay[vertex];
    isMirrored = int(mirrored);
    gl_Position = mirrored ? mirroredClipPosition(scene)
                           : vec4(distortShadowClip(sceneToShadowClip(scene)), 1.0);
    EmitVertex();
}

void main() {
    for (int i = 0; i < 3; ++i) emit(i, false);
    EndPrimitive();

    // Mirroring turns a triangle over, and some entities cull their back faces.
    for (int i = 2; i >= 0; --i) emit(i, true);
    EndPrimitive();
}
