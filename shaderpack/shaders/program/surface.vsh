// The vertex stage of all lit geometry: TERRAIN, ENTITY, BLOCK_ENTITY, HAND or PARTICLE.

#include "/lib/common.glsl"
#include "/lib/geometry/motion.glsl"
#include "/lib/geometry/vertex.glsl"

#define VARYING out
#include "/lib/geometry/surface_varyings.glsl"

#if defined TERRAIN
in vec4 mc_Entity;
in vec2 mc_midTexCoord;
#elif defined BLOCK_ENTITY
uniform int blockEntityId;
#elif defined IS_IRIS && !defined PARTICLE
uniform int currentRenderedItemId;
#endif

#if defined TERRAIN || defined HAS_MATERIAL_MAPS
in vec4 at_tangent;

vec4 sceneTangent() {
    return vec4(sceneUnitVector(at_tangent.xyz, vec3(0.0)), at_tangent.w < 0.0 ? -1.0 : 1.0);
}
#endif

int drawnMaterialId() {
#if defined TERRAIN
    return int(mc_Entity.x);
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
// Growing each quad in its own plane closes them.
vec3 crackFill() {
    const float GROWTH = 0.0001;
    vec4 alongU = sceneTangent();
    vec2 outwards = sign(uv - mc_midTexCoord);
    return GROWTH *
           (outwards.x * alongU.xyz + outwards.y * alongU.w * cross(alongU.xyz, faceNormal));
}
#endif

void main() {
    uv = vertexUv();
    light = vertexLight();
    tint = gl_Color;
    faceNormal = sceneUnitVector(gl_Normal, UP);
    materialId = drawnMaterialId();
#if defined HAS_MATERIAL_MAPS
    tangent = sceneTangent();
#endif
#if defined HAS_PARALLAX
    vec2 halfSize = abs(uv - mc_midTexCoord);
    atlasTile = vec4(mc_midTexCoord - halfSize, 2.0 * halfSize);
#endif

    vec3 view = vertexViewPosition();
#if defined TERRAIN
    vec3 motion = vertexMotion(materialId, viewToScene(view), uv.y < mc_midTexCoord.y, light.y);
    #if !defined TRANSLUCENT
    motion += crackFill();  // Translucent quads would blend twice where they overlap.
    #endif
    view += mat3(gbufferModelView) * motion;
#endif
    scenePosition = viewToScene(view);
    gl_Position = jitteredClipPosition(view);
}
