// Places shadow casters in the distorted map.

#include "/lib/common.glsl"
#include "/lib/geometry/motion.glsl"
#include "/lib/geometry/vertex.glsl"
#include "/lib/light/shadow_space.glsl"

in vec4 mc_Entity;
in vec2 mc_midTexCoord;

uniform int renderStage;

out vec2 uv;
flat out vec4 casterTint;  // Alpha is 1 for translucent terrain
flat out int casterId;

void main() {
    bool isTranslucent = renderStage == MC_RENDER_STAGE_TERRAIN_TRANSLUCENT;
    bool isTerrain = isTranslucent || (renderStage >= MC_RENDER_STAGE_TERRAIN_SOLID && renderStage <= MC_RENDER_STAGE_TERRAIN_CUTOUT);
    uv = vertexUv();
    casterTint = vec4(gl_Color.rgb, float(isTranslucent));
    casterId = isTerrain ? int(mc_Entity.x) : 0;

    vec3 scene = transform(shadowModelViewInverse, vertexViewPosition());
    scene += vertexMotion(casterId, scene, uv.y < mc_midTexCoord.y, vertexLight().y);
    gl_Position = vec4(distortShadowClip(sceneToShadowClip(scene)), 1.0);

    // A shadow catcher is not there to be seen, so it casts nothing.
    if (casterId == ID_SHADOW_CATCHER) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
