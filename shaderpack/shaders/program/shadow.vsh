// Places shadow casters in the distorted map.

#include "/lib/common.glsl"
#include "/lib/geometry/motion.glsl"
#include "/lib/geometry/vertex.glsl"
#include "/lib/light/shadow_space.glsl"

in vec4 mc_Entity;
in vec2 mc_midTexCoord;
in vec3 at_midBlock;  // From the vertex to its block's middle, in 64ths

uniform int renderStage;

out vec2 uv;
flat out vec4 casterTint;  // Alpha is 1 for translucent terrain
flat out int casterId;

// The same for all four vertices of a quad, or it would be torn rather than dropped.
bool isWorthDrawing(vec3 scene) {
    const float PLANT_DISTANCE = 40.0;  // Beyond this, a blade of grass is thinner than a texel

    if (isPlant(casterId))
        return length(floor(scene + cameraPosition + at_midBlock / 64.0) - cameraPosition) <
               PLANT_DISTANCE;
    // Half of these faces are turned away from the light, behind the half that is not.
    if (casterId == ID_LEAVES || casterId == ID_WATER) {
        return dot(mat3(shadowModelViewInverse) * (gl_NormalMatrix * gl_Normal), keyDirection()) >
               0.0;
    }
    return casterId != ID_SHADOW_CATCHER;  // It is not there to be seen.
}

void main() {
    bool isTranslucent = renderStage == MC_RENDER_STAGE_TERRAIN_TRANSLUCENT;
    bool isTerrain = isTranslucent || (renderStage >= MC_RENDER_STAGE_TERRAIN_SOLID &&
                                       renderStage <= MC_RENDER_STAGE_TERRAIN_CUTOUT);
    uv = vertexUv();
    casterTint = vec4(gl_Color.rgb, float(isTranslucent));
    casterId = isTerrain ? int(mc_Entity.x) : 0;

    vec3 scene = transform(shadowModelViewInverse, vertexViewPosition());
#if !defined SOLID
    if (!isWorthDrawing(scene)) {
        gl_Position = CULLED_VERTEX;
        return;
    }
    scene += vertexMotion(casterId, scene, uv.y < mc_midTexCoord.y, vertexLight().y);
#endif
    gl_Position = vec4(distortShadowClip(sceneToShadowClip(scene)), 1.0);
}
