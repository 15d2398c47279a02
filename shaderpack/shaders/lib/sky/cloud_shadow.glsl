// The shadows of clouds. They are tabulated around the camera, in skyTables's alpha, as they fall
// on a level plane at sea level.

#if !defined SKY_CLOUD_SHADOW_GLSL
#define SKY_CLOUD_SHADOW_GLSL

#include "/lib/light/key_direction.glsl"
#include "/lib/sky/cloud_field.glsl"

// In blocks.
float cloudShadowSpan() {
    return 2.5 * clamp(renderDistance(), 192.0, 1024.0);
}

// The world position of the table's corner. It moves by whole texels, or the shadows would swim.
vec2 cloudShadowCorner() {
    float texel = cloudShadowSpan() / SKY_TABLE_SIZE;
    return floor(cameraPosition.xz / texel) * texel - 0.5 * cloudShadowSpan();
}

// Moves a world position along the key light to another height.
vec3 alongKeyLight(vec3 world, float height) {
    return world + keyDirection() * (height - world.y) / max(keyDirection().y, 0.05);
}

// The table's value at `uv`, from one probe where the clouds are widest.
float tabulatedCloudShadow(vec2 uv) {
    const float PROBE_HEIGHT = CLOUD_BASE + 0.25 * CLOUD_THICKNESS;
    const float DARKEST = 0.55;  // Clouds scatter much of the light onwards

    vec3 ground = vec3(cloudShadowCorner() + uv * cloudShadowSpan(), SEA_LEVEL).xzy;
    float cover = smoothstep(
        0.0, 1.0, coarseCloudDensity(alongKeyLight(ground, PROBE_HEIGHT) + cloudDrift()));
    // A low sun's shadows would race over the ground, and the table's edge must not show.
    float strength =
        smoothstep(0.08, 0.3, keyDirection().y) * smoothRamp(0.49, 0.4, distance(uv, vec2(0.5)));
    return mix(1.0, DARKEST, strength * cover);
}

// The share of the key light that reaches a point of the scene.
float cloudShadow(vec3 position) {
    vec2 ground = alongKeyLight(position + cameraPosition, SEA_LEVEL).xz;
    return textureLod(skyTables, (ground - cloudShadowCorner()) / cloudShadowSpan(), 0.0).a;
}

#endif
