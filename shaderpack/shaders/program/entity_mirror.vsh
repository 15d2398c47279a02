// Hands entities to the geometry stage, which draws each of them twice.

#include "/lib/common.glsl"
#include "/lib/geometry/vertex.glsl"

uniform vec4 entityColor;

out vec2 vertexTexel;
out vec4 vertexTint;
out vec4 vertexOverlay;

void main() {
    // Enough shading to tell faces apart; the lighting pass gives the image the floor's light.
    vec3 normal = mat3(shadowModelViewInverse) * (gl_NormalMatrix * gl_Normal);
    vertexTint = vec4(gl_Color.rgb * (0.85 + 0.15 * normal.y), gl_Color.a);
    vertexTexel = vertexUv();
    vertexOverlay = entityColor;
    gl_Position =
        vec4(transform(shadowModelViewInverse, vertexViewPosition()), 1.0);  // Scene space
}
