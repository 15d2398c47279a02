// Follows a ray over the depth buffer, after McGuire and Mara 2014, "Efficient GPU Screen-Space Ray
// Tracing". A depth buffer's values are linear along a line on screen, so stepping through screen
// space is already correct in perspective.

#if !defined LIGHT_SCREEN_TRACE_GLSL
#define LIGHT_SCREEN_TRACE_GLSL

#include "/lib/core/depth.glsl"

const int TRACE_STEPS = SSR_QUALITY == 2 ? 48 : 14 + 8 * SSR_QUALITY;
const int TRACE_BISECTIONS = 7;
const float TRACE_EDGE_FADE = 0.06;

// The screen shows neither the underside of a mob nor the inside of a wood. A ray that passes up to
// this many thicknesses behind something, and meets nothing else, takes its colour and leaves no
// hole.
const float NEAR_MISS = 5.0;

struct TraceHit {
    vec2 uv;
    float depth;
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
    float depth = textureLod(opaqueDepths, point.xy, 0.0).r;
#if defined HAS_DISTANT_TERRAIN
    if (depth == 1.0) return viewDepth(depth, point.xy);
#endif
    return isHand(depth) || depth == 1.0 ? SKY_DEPTH : linearDepth(gbufferProjectionInverse, depth);
}

// Narrows down where in a step, as shares of `ray`, it goes behind the scene or deeper than
// `limit`.
vec3 bisectCrossing(vec3 start, vec3 ray, vec2 span, float limit) {
    for (int i = 0; i < TRACE_BISECTIONS; ++i) {
        float middle = 0.5 * (span.x + span.y);
        vec3 point = start + ray * middle;
        span = rayDepth(point) > min(sceneDepth(point), limit) ? vec2(span.x, middle)
                                                               : vec2(middle, span.y);
    }
    return start + ray * span.y;
}

// How far behind what the screen shows a ray may be, and still be taken to be inside it. Far away,
// one pixel of a slanted face spans more depth than the set thickness.
float thicknessAt(float depth) {
    return SSR_THICKNESS + depth * (0.015 + 8.0 * pixelAngle());
}

// Fades a hit wherever the next ray along might miss for want of a picture.
float hitConfidence(vec3 origin, vec3 direction, vec3 hit) {
    vec2 toEdge = min(hit.xy, 1.0 - hit.xy);
    float travelled = distance(origin, viewPosition(hit.xy, rayDepth(hit)));
    return smoothstep(0.0, TRACE_EDGE_FADE, min(toEdge.x, toEdge.y)) *
           ramp(float(SSR_REACH), 0.75 * float(SSR_REACH), travelled) * ramp(0.7, 0.3, direction.z);
}

// At the top quality, depthPyramid holds a depth pyramid: the nearest depth in the square of 4, of
// 16 and of 64 pixels around each texel, one to a channel, so that one fetch reads every level.
const int PYRAMID_STEP = 4;
const vec3 PYRAMID_CELLS = vec3(4.0, 16.0, 64.0);

vec3 pyramidAt(ivec2 texel) {
    return texelFetch(depthPyramid, min(texel, textureSize(depthPyramid, 0) - 1), 0).rgb;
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

    // The step that best takes in a surface. Refining it inside the loop would hold up other rays.
    vec2 best = vec2(0.0);
    float bestLimit = SKY_DEPTH;
    float leastMiss = NEAR_MISS;

    float along = 0.0;
    float lastDepth = -origin.z;
    float lastSurface = SKY_DEPTH;
    for (int i = 0; i < TRACE_STEPS && along < 1.0; ++i) {
        float skipped = clearAhead(start + ray * along, ray);
        if (skipped > 0.0) {
            along = min(along + skipped, 1.0);
            lastDepth = rayDepth(start + ray * along);
            lastSurface = sceneDepth(start + ray * along);
        }
        // Steps start short, for what stands on the surface, and lengthen to finish the ray.
        float share =
            (float(i + 1) - 0.9 * noise * float(i + 1 < TRACE_STEPS)) / float(TRACE_STEPS);
        vec2 span = vec2(along, min(max(along + shortestStep, share * mix(0.3, 1.0, share)), 1.0));
        along = span.y;
        vec3 point = start + ray * along;
        float depth = rayDepth(point);
        float surface = sceneDepth(point);

        // The step covers a range of depth, which may take in the surface at either of its ends.
        if (depth > min(surface, lastSurface)) {
            float thickness = thicknessAt(surface);
            bool passesLast = lastDepth < lastSurface &&
                              surface > max(depth, lastSurface + 2.0 * thicknessAt(lastSurface));
            float miss =
                depth > surface ? (min(lastDepth, depth) - surface) / thickness : NEAR_MISS;
            // The ray may only have passed over the last surface, which one more look tells.
            if (passesLast) {
                float crossing =
                    (1.0 / lastDepth - 1.0 / lastSurface) / (1.0 / lastDepth - 1.0 / depth);
                float there = sceneDepth(start + ray * mix(span.x, span.y, crossing));
                if (abs(there - lastSurface) < thicknessAt(lastSurface)) miss = 0.0;
            }
            if (miss < leastMiss) {
                best = span;
                bestLimit = passesLast ? lastSurface : SKY_DEPTH;
                leastMiss = miss;
                if (miss < 1.0) break;
            }
        }
        lastDepth = depth;
        lastSurface = surface;
    }
    if (leastMiss == NEAR_MISS) return TraceHit(vec2(0.0), 0.0, 0.0);

    vec3 hit = bisectCrossing(start, ray, best, bestLimit);
    float surface = sceneDepth(hit);
    float miss = abs(rayDepth(hit) - surface) / thicknessAt(min(surface, rayDepth(hit)));
    return TraceHit(hit.xy, surface,
                    hitConfidence(origin, direction, hit) * ramp(NEAR_MISS, 0.5 * NEAR_MISS, miss));
}

// Where a ray starts from a surface, so that it does not hit that surface.
vec3 traceOrigin(vec3 scenePosition, vec3 faceNormal) {
    return sceneToView(scenePosition +
                       faceNormal * (0.01 + 1.5 * length(scenePosition) * pixelAngle()));
}

#endif
