// A second view of entities, mirrored in the floor that the player last stood on. The loader has
// no second camera, so the shadow pass draws it into a strip above the shadow map.

#if !defined LIGHT_ENTITY_MIRROR_GLSL
#define LIGHT_ENTITY_MIRROR_GLSL

#include "/lib/light/shadow_space.glsl"

uniform float mirrorLevel;  // The floor's height in the world, from shaders.properties

// The share of a floor's reflection that an entity takes up. Rough floors show no mirror image.
float mirrorStrength(float roughness) {
    const float MAX_ROUGHNESS = 0.3;
    return saturate(1.0 - roughness / MAX_ROUGHNESS);
}

// The view's corner and size, in the map's texture coordinates. It is a quarter of the screen each
// way, if the strip has room, and this coarseness is all the blur that it gets.
vec4 mirrorTile() {
    // Keeps filtering from reaching into the shadows.
    const float MARGIN = 4.0 / float(shadowMapResolution);
    vec2 room = vec2(1.0, 1.0 - SHADOW_MAP_SHARE - MARGIN);
    return vec4(0.0, SHADOW_MAP_SHARE + MARGIN,
                min(0.25 * screenSize() / float(shadowMapResolution), room));
}

float heightAboveMirror(vec3 scene) {
    return scene.y + cameraPosition.y - mirrorLevel;
}

// Where the mirror image of a point of the scene is drawn, in the shadow pass's clip space.
vec4 mirroredClipPosition(vec3 scene) {
    vec4 clip =
        gbufferProjection * vec4(sceneToView(scene - 2.0 * heightAboveMirror(scene) * UP), 1.0);
    vec4 tile = mirrorTile();
    clip.xy = clip.xy * tile.zw + (2.0 * tile.xy + tile.zw - 1.0) * clip.w;
    return clip;
}

// The entity mirrored in a surface at `uv`: its albedo, and how much of the reflection it makes
// up, with the first multiplied by the second.
vec4 mirroredEntity(vec2 uv, vec3 position, vec3 faceNormal, float roughness) {
    const float LEVEL_TOLERANCE = 0.05;
    float strength = mirrorStrength(roughness);
    if (strength <= 0.0 || faceNormal.y < 0.99 ||
        abs(heightAboveMirror(position)) > LEVEL_TOLERANCE)
        return vec4(0.0);

    vec4 tile = mirrorTile();
    vec4 stored = textureLod(casterColors, tile.xy + tile.zw * uv, 0.0);
    return vec4(srgbToLinear(stored.rgb / max(stored.a, 1e-3)), 1.0) * stored.a * strength;
}

#endif
