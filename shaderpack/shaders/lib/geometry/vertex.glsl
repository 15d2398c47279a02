// What every vertex stage of the world's geometry needs.

#if !defined GEOMETRY_VERTEX_GLSL
#define GEOMETRY_VERTEX_GLSL

// Outside the view, so a triangle of these is never drawn.
const vec4 CULLED_VERTEX = vec4(2.0, 2.0, 2.0, 1.0);

// Block light and sky light, from 0 to 1. The game's coordinates address the middles of 16 texels.
vec2 vertexLight() {
    return saturate(((gl_TextureMatrix[1] * gl_MultiTexCoord1).xy * 16.0 - 0.5) / 15.0);
}

vec2 vertexUv() {
    return (gl_TextureMatrix[0] * gl_MultiTexCoord0).xy;
}

vec3 vertexViewPosition() {
    return (gl_ModelViewMatrix * gl_Vertex).xyz;
}

// From the model's space to the scene's. Some geometry comes with a zero vector.
vec3 sceneUnitVector(vec3 model, vec3 fallback) {
    vec3 scene = mat3(gbufferModelViewInverse) * (gl_NormalMatrix * model);
    return dot(scene, scene) > 1e-12 ? normalize(scene) : fallback;
}

vec4 jitteredClipPosition(vec3 view) {
    vec4 clip = gl_ProjectionMatrix * vec4(view, 1.0);
    clip.xy += 2.0 * screenJitter() * clip.w;
    return clip;
}

#endif
