// Places shadow casters in the distorted map. SOLID and CUTOUT terrain, which have most of the
// vertices, leave out what they do not need.

#if defined IRIS_FEATURE_CUSTOM_IMAGES
    #extension GL_ARB_shader_image_load_store : enable
#endif

#include "/lib/common.glsl"
#include "/lib/geometry/motion.glsl"
#include "/lib/geometry/terrain_vertex.glsl"
#include "/lib/geometry/vertex.glsl"
#include "/lib/light/shadow_space.glsl"
#if defined HAS_COLORED_LIGHT
    #include "/lib/light/block_marks.glsl"
#endif

uniform int renderStage;

#if !defined SOLID
out vec2 uv;
    #if !defined CUTOUT
flat out vec4 casterTint;  // Alpha is the greatest opacity that the caster can have in the map
    #endif
#endif

// Whether the shadow of the block around `middle` passes through the view. The loader only culls
// whole chunks, and near the player one block fills thousands of texels.
bool canShadeView(vec3 middle) {
    // Room for the block itself, its penumbra and the filter, whose texels grow with distance.
    float margin = 2.0 + 0.04 * length(middle);

    // How far inside each of the view's four sides the shadow starts, and how fast that changes.
    vec4 sides = vec2(gbufferProjection[0][0], gbufferProjection[1][1]).xyxy * vec4(1, 1, -1, -1);
    vec3 start = sceneToView(middle);
    vec3 along = mat3(gbufferModelView) * -keyDirection();
    vec4 inside = sides * start.xyxy - start.z + margin * (1.0 + abs(sides));
    vec4 rate = sides * along.xyxy - along.z;

    vec4 crossings = inside / max(abs(rate), 1e-6);
    bvec4 isEntering = greaterThan(rate, vec4(0.0));
    vec4 entries = mix(vec4(0.0), -crossings, isEntering);
    vec4 exits = mix(crossings, vec4(1e9), isEntering);
    return all(lessThanEqual(vec4(max(maxOf(entries.xyz), max(entries.w, 0.0))), exits));
}

// The same for all four vertices of a quad, or it would be torn rather than dropped.
bool isWorthDrawing(int id, vec3 middle) {
    // Beyond this, a blade of grass is thinner than a texel.
    const float PLANT_DISTANCE = float(shadowMapResolution) / 64.0;

#if !defined SOLID
    if (isPlant(id) && length(middle) > PLANT_DISTANCE) return false;
    // Half of these faces are turned away from the light, behind the half that is not.
    if ((id == ID_LEAVES || id == ID_WATER) &&
        dot(mat3(shadowModelViewInverse) * (gl_NormalMatrix * gl_Normal), keyDirection()) <= 0.0) {
        return false;
    }
    if (id == ID_SHADOW_CATCHER) return false;  // It is not there to be seen.
#endif
    return canShadeView(middle);
}

void main() {
    bool isTranslucent = renderStage == MC_RENDER_STAGE_TERRAIN_TRANSLUCENT;
    bool isTerrain = isTranslucent || (renderStage >= MC_RENDER_STAGE_TERRAIN_SOLID &&
                                       renderStage <= MC_RENDER_STAGE_TERRAIN_CUTOUT);
    int id = isTerrain ? blockId() : 0;
#if !defined SOLID
    uv = vertexUv();
    #if !defined CUTOUT
    casterTint = vec4(gl_Color.rgb,
                      id == ID_WATER ? WATER_CASTER : float(isTranslucent) * MAX_CASTER_OPACITY);
    #endif
#endif

    vec3 scene = transform(shadowModelViewInverse, vertexViewPosition());
    vec3 middle =
        floor(scene + fract(cameraPosition) + at_midBlock.xyz / 64.0) + 0.5 - fract(cameraPosition);
#if defined HAS_COLORED_LIGHT
    if (isTerrain) markBlock(id, middle, isTranslucent);
#endif
#if defined NETHER
    gl_Position = CULLED_VERTEX;
#else
    if (isTerrain && !isWorthDrawing(id, middle)) {
        gl_Position = CULLED_VERTEX;
        return;
    }
    #if !defined SOLID && SHADOW_QUALITY > 0
    scene += vertexMotion(id, scene, isUpperVertex(), vertexLight().y);
    #endif
    gl_Position = vec4(distortShadowClip(sceneToShadowClip(scene)), 1.0);
    #if defined HAS_ATMOSPHERE
    // Most of a real world's faces are in caves, behind the ground above. Moving them past the far
    // plane, and not aside, does no harm to a quad that has some daylight at one corner.
    if (isTerrain && vertexLight().y < 0.04 && isEyeInWater != IN_WATER) gl_Position.z = 1.01;
    #endif
#endif
}
