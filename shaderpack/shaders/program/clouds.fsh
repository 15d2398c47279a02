// Draws the sky with its clouds into a small buffer, and averages it over frames.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/light/environment.glsl"
#include "/lib/sky/clouds.glsl"
#include "/lib/water/eye.glsl"

in vec2 uv;

/* RENDERTARGETS: 7 */
layout(location = 0) out vec4 skyOut;

const int CLOUD_STEPS = 12 + 4 * CLOUD_QUALITY;

// Whether any pixel that will read this texel shows sky, or terrain that fades into it.
bool isSkyNear(vec2 texelSize) {
    // From under water the sky is seen refracted, and that is read from the map.
    if (submersion(storedEye()) == 1.0) return false;

    float farthest = opaqueDepth(uv);
    for (int i = 0; i < 4; ++i) {
        farthest = max(farthest, opaqueDepth(uv + texelSize * squareCorner(i)));
    }
    return farthest * length(viewRay(uv)) > 0.7 * renderDistance();
}

// How much this frame counts against the history, which was last seen at `previous`.
float newFrameWeight(vec2 previous) {
    // Resampling blurs the history, so a turning camera keeps less of it.
    float weight = mix(0.15, 0.4, saturate(200.0 * distance(previous, uv)));
    // The loader counts frames from when it made the buffer, so the first few are weighed alike.
    return max(weight, max(weightToForget(0.5), 1.0 / float(max(frameCounter - 1, 1))));
}

vec4 cloudySky(vec3 direction) {
    float cloudDistance =
        max(abs(CLOUD_BASE - cameraPosition.y), 100.0) / max(abs(direction.y), 0.02);
    vec2 previous = previousUv(vec4(direction * cloudDistance, 1.0));
    vec4 history = screenSkyAt(previous);
    float weight = isOnScreen(previous) && history != vec4(0.0) ? newFrameWeight(previous) : 1.0;
    // While little is changing, texels take turns to be marched.
    if (isResting(gl_FragCoord.y, weight < 0.18 ? 4 : weight < 0.25 ? 2 : 1)) return history;

    vec4 sky = behindCloud(vec4(skyGlow(direction), 1.0), cirrus(direction));
    sky = behindCloud(sky, cumulus(direction, CLOUD_STEPS, temporalNoise(gl_FragCoord.xy)));
    return finiteOrZero(mix(history, sky, weight));
}

void main() {
    vec3 direction = sceneDirection(uv);
    bool isBelowClouds = cameraPosition.y < CLOUD_BASE;
    if (isBelowClouds && direction.y < 0.0) {
        skyOut = vec4(skyGlow(direction), 1.0);
    } else if (isBelowClouds && !isSkyNear(screenSkyTexel())) {
        // The coarse map will do for a gap between leaves, and as a start when this comes into
        // view.
        skyOut = skyMap(direction);
    } else {
        skyOut = cloudySky(direction);
    }
}
