// Works out how deep the eye is under the water's surface as it is drawn. The game's own flag knows
// nothing of the waves, and flips in a single frame. This pass has one pixel.

#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/light/shadow.glsl"
#include "/lib/water/eye.glsl"
#include "/lib/water/marker.glsl"
#include "/lib/water/medium.glsl"
#include "/lib/water/waves.glsl"

/* RENDERTARGETS: 15 */
layout(location = 0) out vec4 eyeOut;

// The furthest that waves and the game's flag can disagree about the surface.
const float FLAG_TOLERANCE = 0.15;

float nearestRestLevel(float height) {
    return round(height - WATER_REST_LEVEL) + WATER_REST_LEVEL;
}

// A surface just overhead is cut away by the near plane, so no probe may find it. It is there if
// the eye has only now gone under, or if no more than one block of water dims the sky.
bool isJustUnderSurface(Eye eye, float height) {
    const int ONE_BLOCK_DOWN = 14 * 16;
    bool isShallow = eye.depth == FAR_ABOVE_WATER || eyeBrightness.y >= ONE_BLOCK_DOWN;
    return isEyeInWater == IN_WATER && isShallow &&
           abs(nearestRestLevel(height) - height) < 2.0 * FLAG_TOLERANCE;
}

// Takes the level and the tint from the level water on screen that is most nearly overhead or
// underfoot. With none in sight, the eye remembers.
void probeScreen(inout Eye eye) {
    const int PROBES_PER_SIDE = 5;

    float nearest = isEyeInWater == IN_WATER ? 48.0 : 8.0;
    for (int i = 0; i < PROBES_PER_SIDE * PROBES_PER_SIDE; ++i) {
        vec2 uv = mix(vec2(0.02), vec2(0.98),
                      vec2(i % PROBES_PER_SIDE, i / PROBES_PER_SIDE) / float(PROBES_PER_SIDE - 1));
        WaterMarker marker = waterMarkerAt(uv);
        vec3 position = viewToScene(viewPosition(uv, marker.depth));
        if (!marker.isPresent || abs(marker.faceNormal.y) < 0.99) continue;
        if (length(position.xz) >= nearest) continue;

        nearest = length(position.xz);
        float level = nearestRestLevel(position.y + cameraPosition.y);
        if (level != eye.restLevel) eye.nearness = 0.0;
        eye.restLevel = level;
        eye.nearness = max(eye.nearness, 1.0 / (1.0 + nearest));
        eye.tint = marker.tint;
    }
}

// The shadow map shows the surface above a diver, wherever the diver looks. Returns whether it did.
bool probeOverhead(inout Eye eye) {
#if defined HAS_SHADOW_MAP && defined TRANSLUCENT_SHADOWS
    const float LEVEL_TOLERANCE = 0.05;  // Any further off, it is flowing water or a side face

    Receiver receiver = receiverAt(sceneEye(), UP);
    vec4 caster = casterAt(receiver.place);
    float gap = casterGap(receiver.place);
    float height = cameraPosition.y + sceneEye().y + gap * keyDirection().y;
    if (isEyeInWater == IN_WATER && isWaterCaster(caster) && gap > 0.0 &&
        abs(nearestRestLevel(height) - height) < LEVEL_TOLERANCE) {
        eye = Eye(eye.depth, nearestRestLevel(height), 1.0, caster.rgb);
        return true;
    }
#endif
    return false;
}

// With no surface to go by, sky light tells the depth, as it falls by a level for each block.
float depthFromFlag() {
    const float DEEPEST_GUESS = 12.0;
    if (isEyeInWater != IN_WATER) return FAR_ABOVE_WATER;
    return clamp(14.0 - 15.0 * eyeDaylight, SUBMERSION_DEPTH, DEEPEST_GUESS);
}

// Where water may be some way to the side, an eye at its level is on dry land and not in a wave.
float depthFromLevel(Eye eye, vec3 world) {
    float dryness = ramp(0.7, 0.5, eye.nearness);
    return eye.restLevel - world.y + drawnDisplacement(world.xz) - SUBMERSION_DEPTH * dryness;
}

void main() {
    Eye eye = storedEye();
    if (eye.nearness == 0.0) eye.tint = DEFAULT_WATER_TINT;
    eye.nearness /= 1.0 + eye.nearness * distance(cameraPosition.xz, previousCameraPosition.xz);
    if (!probeOverhead(eye)) probeScreen(eye);

    vec3 world = cameraPosition + sceneEye();
    float restDepth = eye.restLevel - world.y;
    // A level that the flag flatly contradicts belongs to some other water.
    if (isEyeInWater == IN_WATER ? restDepth < -FLAG_TOLERANCE : restDepth > FLAG_TOLERANCE) {
        eye.nearness = 0.0;
    }
    if (eye.nearness > 0.0) {
        if (isEyeInWater == IN_WATER) eye.nearness = 1.0;
    } else if (isJustUnderSurface(eye, world.y)) {
        eye.restLevel = nearestRestLevel(world.y);
        eye.nearness = 1.0;
    }

    eye.depth = eye.nearness > 0.0 ? depthFromLevel(eye, world) : depthFromFlag();
    eyeOut = finiteOrZero(packEye(eye));
}
