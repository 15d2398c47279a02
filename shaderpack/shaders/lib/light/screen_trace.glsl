// Follows a ray over the depth buffer, after McGuire and Mara 2014, "Efficient GPU Screen-Space Ray
// Tracing". A depth buffer's values are linear along a line on screen, so stepping through screen
// space is already correct in perspective.

#if !defined LIGHT_SCREEN_TRACE_GLSL
#define LIGHT_SCREEN_TRACE_GLSL

#include "/lib/core/depth.glsl"

const int TRACE_STEPS = 24 << SSR_QUALITY;
const int TRACE_BISECTIONS = 7;
const float TRACE_EDGE_FADE = 0.06;

struct TraceHit {
    vec2 uv;
    float confidence;  // 0 for a miss
};

// The part of a ray on screen, as the screen-space vector from its start.
vec3 clippedRay(vec3 origin, vec3 direction, vec3 start) {
    float rayLength = float(SSR_REACH);
    if (direction.z > 0.0) rayLength = min(rayLength, (-2.0 * near - origin.z) / direction.z);

    vec3 ray = viewToScreen(origin + direction * rayLength) - start;
    vec2 toEdge = abs(step(0.0, ray.xy) - start.xy) / max(abs(ray.xy), 1e-6);
    return ray * min(1.0, min(toEdge.x, toEdge.y));
}

float rayDepth(vec3 point) {
    return linearDepth(gbufferProjectionInverse, point.z);
}

// Nothing reflects the hand.
float sceneDepth(vec3 point) {
    float depth = textureLod(depthtex1, point.xy, 0.0).r;
    return isHand(depth) ? SKY_DEPTH : viewDepth(depth, point.xy);
}

// Narrows down where in a step the ray goes behind the scene, or deeper than `limit`.
vec3 bisectCrossing(vec3 inFront, vec3 behind, float limit) {
    for (int i = 0; i < TRACE_BISECTIONS; ++i) {
        vec3 middle = 0.5 * (inFront + behind);
        if (rayDepth(middle) > min(sceneDepth(middle), limit)) {
            behind = middle;
        } else {
            inFront = middle;
        }
    }
    return behind;
}

// Fades a hit wherever the next ray along might miss for want of a picture.
float hitConfidence(vec3 origin, vec3 direction, vec3 hit) {
    vec2 toEdge = min(hit.xy, 1.0 - hit.xy);
    float travelled = distance(origin, viewPosition(hit.xy, rayDepth(hit)));
    return smoothstep(0.0, TRACE_EDGE_FADE, min(toEdge.x, toEdge.y)) *
           ramp(float(SSR_REACH), 0.75 * float(SSR_REACH), travelled) * ramp(0.7, 0.3, direction.z);
}

// At the top quality, colortex13 holds a depth pyramid: the nearest depth in the square of 4, of 16
// and of 64 pixels around each texel, one to a channel, so that one fetch reads every level.
const int PYRAMID_STEP = 4;
const vec3 PYRAMID_CELLS = vec3(4.0, 16.0, 64.0);

vec3 pyramidAt(ivec2 texel) {
    return texelFetch(colortex13, min(texel, textureSize(colortex13, 0) - 1), 0).rgb;
}

// How far along `ray` one can go from `point` while certainly in front of the scene.
float clearAhead(vec3 point, vec3 ray) {
    float clear = 0.0;
#if SSR_QUALITY == 2
    vec2 pixel = point.xy * screenSize();
    vec3 nearest = pyramidAt(ivec2(pixel) / PYRAMID_STEP);
    for (int level = 0; level < 3; ++level) {
        vec2 toEdge =
            abs(step(0.0, ray.xy) - fract(pixel / PYRAMID_CELLS[level])) * PYRAMID_CELLS[level];
        vec2 exits = toEdge / max(abs(ray.xy) * screenSize(), 1e-6);
        float exit = min(exits.x, exits.y);
        float deepest = min(point.z + max(ray.z * exit, 0.0), 1.0);
        if (linearDepth(gbufferProjectionInverse, deepest) < nearest[level]) clear = exit;
    }
#endif
    return clear;
}

// `origin` and `direction` are in view space.
TraceHit traceScreen(vec3 origin, vec3 direction, float noise) {
    vec3 start = viewToScreen(origin);
    vec3 ray = clippedRay(origin, direction, start);
    vec2 pixels = abs(ray.xy) * screenSize();
    float shortestStep = float(SSR_STRIDE) / max(max(pixels.x, pixels.y), 1.0);

    float along = 0.0;
    float lastSurface = SKY_DEPTH;
    for (int i = 0; i < TRACE_STEPS; ++i) {
        float skipped = clearAhead(start + ray * along, ray);
        along += skipped;
        if (along >= 1.0) break;

        vec3 from = start + ray * along;
        if (skipped > 0.0) lastSurface = sceneDepth(from);
        // Steps lengthen if they must, to finish the ray with those that are left.
        along += max(shortestStep, (1.0 - along) / float(TRACE_STEPS - i)) *
                 (i == 0 ? 1.0 - 0.9 * noise : 1.0);
        vec3 to = start + ray * min(along, 1.0);

        // The step covers a range of depth, which may take in the surface at either of its ends.
        vec2 covered = vec2(rayDepth(from), rayDepth(to));
        float surface = sceneDepth(to);
        // Far away, one pixel of a slanted face spans more depth than the set thickness.
        float thickness = SSR_THICKNESS + 8.0 * covered.y * pixelAngle();
        bool meetsThis = covered.y > surface && min(covered.x, covered.y) < surface + thickness;
        bool passesLast = covered.y > lastSurface && covered.x < lastSurface &&
                          surface > lastSurface + 2.0 * thickness;
        if (meetsThis || passesLast) {
            vec3 hit = bisectCrossing(from, to, passesLast ? lastSurface : SKY_DEPTH);
            if (abs(rayDepth(hit) - sceneDepth(hit)) < thickness) {
                return TraceHit(hit.xy, hitConfidence(origin, direction, hit));
            }
        }
        lastSurface = surface;
    }
    return TraceHit(vec2(0.0), 0.0);
}

// Where a ray starts from a surface, so that it does not hit that surface.
vec3 traceOrigin(vec3 scenePosition, vec3 faceNormal) {
    return sceneToView(scenePosition +
                       faceNormal * (0.01 + 1.5 * length(scenePosition) * pixelAngle()));
}

#endif
