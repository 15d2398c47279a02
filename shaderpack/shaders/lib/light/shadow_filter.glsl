// Reads the shadow map around one receiver. The method is from Fernando 2005, "Percentage-Closer
// Soft Shadows", with the receiver plane of Isidoro 2006, "Shadow Mapping: GPU-based Tips and
// Techniques".

#if !defined LIGHT_SHADOW_FILTER_GLSL
#define LIGHT_SHADOW_FILTER_GLSL

#include "/lib/light/shadow_space.glsl"

// Any less, and single texels would show as stairs.
const float MIN_FILTER_TEXELS = 2.0;

// Each fetch gathers 2 by 2 texels, so these give grids of 4, 6, 8 and 10 texels a side.
const int MAX_GATHERS_PER_SIDE = 2 + SHADOW_QUALITY;
const int MIN_GATHERS_PER_SIDE = SHADOW_QUALITY == 3 ? 3 : 2;

// Where textureGather's four texels lie, from the corner that they share.
const vec4 GATHER_X = vec4(-0.5, 0.5, 0.5, -0.5);
const vec4 GATHER_Y = vec4(0.5, 0.5, -0.5, -0.5);

struct Receiver {
    vec2 texel;           // Its place in the map
    float depth;
    vec2 depthSlope;      // How its plane's depth changes from texel to texel
    mat2 axes;            // The directions away from the map's middle and around it
    vec2 texelsPerBlock;  // Along those
};

// Weighted sums over the texels that hide the receiver.
struct Blockers {
    float share;
    vec2 offset;  // From the receiver, in texels
    float gap;    // From the receiver, in the map's depth
};

// The receiver is lifted off its surface by more the coarser the map is there, and the more the
// light grazes it. `normal` must not face away from the light.
Receiver receiverAt(vec3 position, vec3 normal) {
    // Covers the bend that distortion gives to a face, which the map draws as straight.
    const float MIN_LIFT = 0.012;
    const float STEEPEST_SLOPE = 12.0;

    vec3 lightNormal = sceneToLightRotation() * normal;
    float texelSize = 1.0 / shadowTexelsPerBlock(sceneToShadowClip(position).xy).x;
    float lift = MIN_LIFT + texelSize * mix(0.9, 0.3, lightNormal.z);
    vec3 clip = sceneToShadowClip(position + normal * lift);
    vec3 map = distortShadowClip(clip) * 0.5 + 0.5;
    vec2 outward = dot(clip.xy, clip.xy) > 1e-12 ? normalize(clip.xy) : vec2(1.0, 0.0);

    Receiver receiver;
    receiver.texel = map.xy * float(shadowMapResolution);
    receiver.depth = map.z;
    receiver.axes = mat2(outward, -outward.y, outward.x);
    receiver.texelsPerBlock = shadowTexelsPerBlock(clip.xy);
    vec2 slope = lightNormal.xy / max(lightNormal.z, 1.0 / STEEPEST_SLOPE) * shadowDepthPerBlock();
    receiver.depthSlope = receiver.axes * (slope * receiver.axes / receiver.texelsPerBlock);
    return receiver;
}

// How far each of the four texels around `corner` lies in front of the receiver's plane.
vec4 gatherGaps(sampler2D map, Receiver receiver, vec2 corner) {
    // The plane is less sure further out, since distortion curves it.
    const float SLACK_PER_TEXEL = 0.04;

    vec2 offset = corner - receiver.texel;
    float slack = SLACK_PER_TEXEL * dot(abs(offset), abs(receiver.depthSlope));
    vec4 plane = receiver.depth + dot(offset, receiver.depthSlope) - slack +
                 GATHER_X * receiver.depthSlope.x + GATHER_Y * receiver.depthSlope.y;
    return plane - textureGather(map, corner / float(shadowMapResolution));
}

// The mean distance in blocks to what hides the receiver within `reach` blocks, or 0 if nothing does.
float searchBlockers(sampler2D map, Receiver receiver, float reach, float noise) {
    const int PROBES = 2 + 2 * SHADOW_QUALITY;

    float gapSum = 0.0;
    float count = 0.0;
    for (int i = 0; i <= PROBES; ++i) {
        // The first probe is central, so that thin casters are never missed.
        vec2 blocks = i == 0 ? vec2(0.0) : reach * discPoint(i - 1, PROBES, noise);
        vec2 corner = round(receiver.texel + receiver.axes * (blocks * receiver.texelsPerBlock));
        vec4 gaps = gatherGaps(map, receiver, corner) / shadowDepthPerBlock();
        vec4 counts = step(0.0, gaps);
        gapSum += dot(gaps, counts);
        count += sumOf(counts);
    }
    return gapSum / max(count, 1.0);
}

// Weighs the texels within `radius` blocks of the receiver: a disc in the world, and so an ellipse
// in the map. A small one is covered texel by texel, and a large one by a jittered grid.
Blockers filterBlockers(sampler2D map, Receiver receiver, float radius, float noise) {
    vec2 radii = max(radius * receiver.texelsPerBlock, MIN_FILTER_TEXELS);
    mat2 toDisc = transpose(mat2(receiver.axes[0] / radii.x, receiver.axes[1] / radii.y));
    int side = clamp(int(ceil(radii.y)), MIN_GATHERS_PER_SIDE, MAX_GATHERS_PER_SIDE);
    float spacing = max(2.0 * radii.y / float(side), 2.0);
    vec2 jitter = (fract(noise * vec2(1.0, 7.0)) - 0.5) * (spacing - 2.0);
    vec2 first = receiver.texel + jitter - 0.5 * spacing * float(side - 1);

    Blockers sum = Blockers(0.0, vec2(0.0), 0.0);
    float total = 1e-6;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            vec2 corner = round(first + spacing * vec2(column, row));
            vec4 x = corner.x - receiver.texel.x + GATHER_X;
            vec4 y = corner.y - receiver.texel.y + GATHER_Y;
            vec4 u = toDisc[0].x * x + toDisc[1].x * y;
            vec4 v = toDisc[0].y * x + toDisc[1].y * y;
            // Even, like the sun's disc, but with a soft rim so that texels enter it gradually.
            vec4 weights = saturate(1.5 * (1.0 - u * u - v * v));
            vec4 gaps = gatherGaps(map, receiver, corner);
            vec4 blocked = weights * step(0.0, gaps);

            total += sumOf(weights);
            sum.share += sumOf(blocked);
            sum.offset += vec2(dot(blocked, x), dot(blocked, y));
            sum.gap += dot(blocked, gaps);
        }
    }
    return Blockers(sum.share / total, sum.offset / total, sum.gap / total);
}

#endif
