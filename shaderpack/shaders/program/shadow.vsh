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

// Whether the shadow of the block around `middle` passes through the view. The loader only culls
// whole chunks, and near the player one block fills thousands of texels.
bool canShadeView(vec3 middle) {
    // Room for the block itself, its penumbra and the filter, whose texels grow with distance.
    float margin = 2.0 + 0.04 * length(middle);

    // How far inside each of the view's four sides the shadow starts, and how fast that changes.
    const vec4 SIDES = vec4(1.0, 1.0, -1.0, -1.0);
    vec2 zoom = vec2(gbufferProjection[0][0], gbufferProjection[1][1]);
    vec4 start = gbufferProjection * vec4(sceneToView(middle), 1.0);
    vec4 along = gbufferProjection * vec4(mat3(gbufferModelView) * -keyDirection(), 0.0);
    vec4 inside = start.w + SIDES * start.xyxy + margin * (1.0 + zoom.xyxy);
    vec4 rate = along.w + SIDES * along.xyxy;

    vec4 crossings = inside / max(abs(rate), 1e-6);
    bvec4 isEntering = greaterThan(rate, vec4(0.0));
    vec4 entries = mix(vec4(0.0), -crossings, isEntering);
    vec4 exits = mix(crossings, vec4(1e9), isEntering);
    return all(lessThanEqual(vec4(max(maxOf(entries.xyz), max(entries.w, 0.0))), exits));
}

// The same for all four vertices of a quad, or it would be torn rather than dropped.
bool isWorthDrawing(vec3 scene) {
    const float PLANT_DISTANCE = 40.0;  // Beyond this, a blade of grass is thinner than a texel

    vec3 middle = floor(scene + cameraPosition + at_midBlock / 64.0) + 0.5 - cameraPosition;
#if !defined SOLID
    if (isPlant(casterId) && length(middle) > PLANT_DISTANCE) return false;
    // Half of these faces are turned away from the light, behind the half that is not.
    if ((casterId == ID_LEAVES || casterId == ID_WATER) &&
        dot(mat3(shadowModelViewInverse) * (gl_NormalMatrix * gl_Normal), keyDirection()) <= 0.0) {
        return false;
    }
    if (casterId == ID_SHADOW_CATCHER) return false;  // It is not there to be seen.
#endif
    return canShadeView(middle);
}

void main() {
    bool isTranslucent = renderStage == MC_RENDER_STAGE_TERRAIN_TRANSLUCENT;
    bool isTerrain = isTranslucent || (renderStage >= MC_RENDER_STAGE_TERRAIN_SOLID &&
                                       renderStage <= MC_RENDER_STAGE_TERRAIN_CUTOUT);
    uv = vertexUv();
    casterTint = vec4(gl_Color.rgb, float(isTranslucent));
    casterId = isTerrain ? int(mc_Entity.x) : 0;

    vec3 scene = transform(shadowModelViewInverse, vertexViewPosition());
    if (isTerrain && !isWorthDrawing(scene)) {
        gl_Position = CULLED_VERTEX;
        return;
    }
#if !defined SOLID
    scene += vertexMotion(casterId, scene, uv.y < mc_midTexCoord.y, vertexLight().y);
#endif
    gl_Position = vec4(distortShadowClip(sceneToShadowClip(scene)), 1.0);
}
