// The colour of block light, in a grid of blocks around the camera. The shadow pass marks lamps,
// glass and walls in it, and spread_light.csh floods it from them. How bright a place is still
// comes from the game's light level, so nothing changes but the colour where the grid ends.

#if !defined LIGHT_LIGHT_VOLUME_GLSL
#define LIGHT_LIGHT_VOLUME_GLSL

// As in shaders.properties, and within voxelDistance of the camera.
const ivec3 LIGHT_VOLUME_SIZE = ivec3(96, 64, 96);

// The share of the light that goes on to the next block.
const float LIGHT_DECAY = 0.7;

// A mark is an sRGB colour with one of these in its highest byte, or a lamp's own plus its level.
// Where several fall in one block, the largest stays.
const uint MARK_GLASS = 1u;
const uint MARK_WALL = 2u;
const uint MARK_LAMP = 16u;
const uint MARK_LAVA = 32u;

vec3 sceneToLightVolume(vec3 scene) {
    return scene + fract(cameraPosition) + vec3(LIGHT_VOLUME_SIZE / 2);
}

bool isInLightVolume(ivec3 cell) {
    return cell == clamp(cell, ivec3(0), LIGHT_VOLUME_SIZE - 1);
}

#if defined HAS_COLORED_LIGHT && !defined IN_VOXY
uniform sampler3D spreadLight;

// The light at a point of the scene, where 1 is that inside the brightest lamp. Alpha is how much
// of it comes from lava. It fades out towards the grid's sides.
vec4 spreadLightAt(vec3 scene) {
    const float MARGIN = 10.0;
    vec3 inside = (vec3(LIGHT_VOLUME_SIZE / 2 - 2) - abs(scene)) / MARGIN;
    float presence = saturate(min(inside.x, min(inside.y, inside.z)));
    if (presence <= 0.0) return vec4(0.0);
    vec3 point = sceneToLightVolume(scene) / vec3(LIGHT_VOLUME_SIZE);
    return textureLod(spreadLight, point, 0.0) * pow5(presence);
}
#endif

#endif
