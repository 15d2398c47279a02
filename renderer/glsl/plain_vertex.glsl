#version 330 compatibility
// Draws whatever a pack has no program for, as the game would.

uniform int renderStage;
uniform int fogShape;
uniform mat4 gbufferModelViewInverse;

out vec4 tint;
out vec2 uv;
out vec2 lightUv;
out float fogDistance;

// The game lights entities from two fixed directions.
float diffuse(vec3 normal) {
    vec3 light = normalize(vec3(0.2, 1.0, -0.7));
    float sum = max(dot(normal, light), 0.0) + max(dot(normal, light * vec3(-1, 1, -1)), 0.0);
    return min(0.4 + 0.6 * sum, 1.0);
}

void main() {
    gl_Position = ftransform();
    tint = gl_Color;
    uv = (gl_TextureMatrix[0] * gl_MultiTexCoord0).xy;
    lightUv = (gl_TextureMatrix[1] * gl_MultiTexCoord1).xy;

    mat3 toWorld = mat3(gbufferModelViewInverse);
    if (renderStage == MC_RENDER_STAGE_ENTITIES || renderStage == MC_RENDER_STAGE_BLOCK_ENTITIES ||
        renderStage == MC_RENDER_STAGE_HAND_SOLID) {
        tint.rgb *= diffuse(toWorld * gl_NormalMatrix * gl_Normal);
    }
    vec3 position = toWorld * (gl_ModelViewMatrix * gl_Vertex).xyz;
    fogDistance = fogShape == 1 ? max(length(position.xz), abs(position.y)) : length(position);
}
