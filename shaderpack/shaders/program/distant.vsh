// The vertex stage of Distant Horizons' terrain and water.

#include "/lib/common.glsl"
#include "/lib/geometry/vertex.glsl"
#include "/lib/surface/ids.glsl"

out vec2 light;
out vec4 tint;
out vec3 scenePosition;
flat out vec3 faceNormal;
flat out int materialId;

int distantMaterialId() {
    if (dhMaterialId == DH_BLOCK_WATER) return ID_WATER;
    if (dhMaterialId == DH_BLOCK_LEAVES) return ID_LEAVES;
    if (dhMaterialId == DH_BLOCK_SNOW) return ID_SNOW;
    if (dhMaterialId == DH_BLOCK_LAVA) return ID_LAVA;
    if (dhMaterialId == DH_BLOCK_ILLUMINATED) return ID_UNKNOWN_LAMP + 15;
    return 0;
}

void main() {
    vec3 view = vertexViewPosition();
    light = vertexLight();
    tint = gl_Color;
    scenePosition = viewToScene(view);
    faceNormal = sceneUnitVector(gl_Normal, UP);
    materialId = distantMaterialId();
    gl_Position = jitteredClipPosition(view);
}
