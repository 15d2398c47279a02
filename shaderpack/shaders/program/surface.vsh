// The vertex stage of all lit geometry: TERRAIN, ENTITY, BLOCK_ENTITY, HAND or PARTICLE.

#include "/lib/common.glsl"
#include "/lib/geometry/motion.glsl"
#include "/lib/geometry/vertex.glsl"

#define VARYING out
#include "/lib/geometry/surface_varyings.glsl"

#if defined TERRAIN
    #include "/lib/geometry/terrain_vertex.glsl"
#elif defined BLOCK_ENTITY
uniform int blockEntityId;
#elif defined IS_IRIS && !defined PARTICLE
uniform int currentRenderedItemId;
#endif

#if defined HAS_PARALLAX
in vec2 mc_midTexCoord;
#endif

int drawnMaterialId() {
#if defined TERRAIN
    return blockId();
#elif defined BLOCK_ENTITY
    return blockEntityId;
#elif defined IS_IRIS && !defined PARTICLE
    return currentRenderedItemId;  // For a block that is held or dropped, the block's own ID
#else
    return 0;
#endif
}

#if defined TERRAIN
// Where a vertex of one quad lies on the edge of another, rounding opens cracks of single pixels.
// Growing each block from its middle closes them.
vec3 crackFill() {
    const float GROWTH = 0.0001;
    return -GROWTH * clamp(at_midBlock.xyz, -1.0, 1.0);
}
#endif

void main() {
    uv = vertexUv();
    light = vertexLight();
    tint = gl_Color;
    materialId = drawnMaterialId();
    vec3 view = vertexViewPosition();
    scenePosition = viewToScene(view);
#if defined PARTICLE
    vertexNormal =
        UP;  // A particle always faces the eye, and its light must not change as that turns.
#elif defined HAS_VERTEX_NORMAL
    // Sheets such as capes are seen from both sides.
    vertexNormal = sceneUnitVector(gl_Normal, UP);
    if (dot(vertexNormal, scenePosition - sceneEye()) > 0.0) vertexNormal = -vertexNormal;
#endif
#if defined HAS_PARALLAX
    vec2 halfSize = abs(uv - mc_midTexCoord);
    atlasTile = vec4(mc_midTexCoord - halfSize, 2.0 * halfSize);
#endif

#if defined TERRAIN
    vec3 motion = vec3(0.0);
    #if !defined SOLID
    motion += vertexMotion(materialId, scenePosition, isUpperVertex(), light.y);
    #endif
    #if !defined TRANSLUCENT
    motion += crackFill();  // Translucent quads would blend twice where they overlap.
    #endif
    view += mat3(gbufferModelView) * motion;
    scenePosition += motion;
#endif
    gl_Position = jitteredClipPosition(view);
}
