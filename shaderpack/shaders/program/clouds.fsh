// Draws the sky with its clouds into a small buffer, and averages it over frames.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/light/environment.glsl"
#include "/lib/sky/clouds.glsl"

in vec2 uv;

/* RENDERTARGETS: 7 */
layout(location = 0) out vec4 skyOut;

const int CLOUD_STEPS = 12 + 5 * CLOUD_QUALITY;

// Whether any pixel that will read this texel shows sky, or terrain that fades into it.
bool isSkyNear(vec2 texelSize) {
    float farthest = opaqueDepth(uv);
    for (int i = 0; i < 4; ++i) {
        farthest = max(farthest, opaqueDepth(uv + texelSize * squareCorner(i)));
    }
    return farthest * length(viewRay(uv)) > 0.7 * renderDistance();
}

void main() {
    const float NEW_FRAME_WEIGHT = 0.12;

    vec3 direction = sceneDirection(uv);
    bool isInClouds = cameraPosition.y > CLOUD_BASE;
    vec4 sky = vec4(skyGlow(direction), 1.0);
    if (direction.y < 0.0 && !isInClouds) {
        skyOut = sky;
        return;
    }
    if (!isInClouds && !isSkyNear(1.0 / vec2(textureSize(colortex7, 0)))) {
        // The coarse map will do for a gap between leaves, and as a start when this comes into view.
        skyOut = skyMap(direction);
        return;
    }

    sky = behindCloud(sky, cirrus(direction));
    sky = behindCloud(sky, cumulus(direction, CLOUD_STEPS, temporalNoise(gl_FragCoord.xy)));

    float cloudDistance = max(abs(CLOUD_BASE - cameraPosition.y), 100.0) / max(abs(direction.y), 0.02);
    vec2 previous = previousUv(vec4(direction * cloudDistance, 1.0));
    vec4 history = textureLod(colortex7, previous, 0.0);
    // Resampling blurs the history, so a turning camera keeps less of it.
    float weight = mix(NEW_FRAME_WEIGHT, 0.35, saturate(200.0 * distance(previous, uv)));
    // The loader counts frames from when it made the buffer, so the first few are weighed alike.
    weight = max(weight, max(weightToForget(0.5), 1.0 / float(max(frameCounter - 1, 1))));
    bool hasHistory = isOnScreen(previous) && history != vec4(0.0);
    skyOut = finiteOrZero(hasHistory ? mix(history, sky, weight) : sky);
}
