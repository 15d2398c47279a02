// Reads the shadow map around one receiver. The method is from Fernando 2005, "Percentage-Closer
// Soft Shadows", with the receiver plane of Isidoro 2006, "Shadow Mapping: GPU-based Tips and
// Techniques".

#if !defined LIGHT_SHADOW_FILTER_GLSL
#define LIGHT_SHADOW_FILTER_GLSL

#include "/lib/light/shadow_space.glsl"

// Any less, and single texels would show as stairs.
const float MIN_FILTER_TEXELS = 2.0;

// Each fetch gathers 2 by 2 texels, so these give grids of 4, 6, 8 and 10 texels a side. Ultra's
// least is the first that always takes in the 5 by 5 texels around the receiver.
const int MIN_GATHERS_PER_SIDE = SHADOW_QUALITY == 3 ? 3 : 2;
#if defined BEFORE_TRANSLUCENTS
const int MAX_GATHERS_PER_SIDE = 2 + SHADOW_QUALITY;
#else
const int MAX_GATHERS_PER_SIDE = MIN_GATHERS_PER_SIDE;  // Little light stops on water or glass
#endif

// Where textureGather's four texels lie, from the corner that they share.
const vec4 GATHER_X = vec4(-0.5, 0.5, 0.5, -0.5);
const vec4 GATHER_Y = vec4(0.5, 0.5, -0.5, -0.5);

// Which of the two depth maps to read.
const int ALL_CASTERS = 0;
const int OPAQUE_CASTERS = 1;

struct Receiver {
    vec2 texel;  // Its place in the map
    float depth;
    vec2 depthSlope;      // How its plane's depth changes from texel to texel
    mat2 axes;            // The directions away from the map's middle and around it
    vec2 texelsPerBlock;  // Along those
};

// What a sparse search finds in front of the receiver.
struct Blockers {
    float share;  // Of the texels searched
    float gap;    // Their mean distance from the receiver, in blocks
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

// How far each of the four texels around `corner` lies in front of the receiver's plane, in the
// map's depth.
vec4 gatherGaps(int casters, Receiver receiver, vec2 corner) {
    // The plane is less sure further out, since distortion curves it.
    const float SLACK_PER_TEXEL = 0.04;

    vec2 rise = (corner - receiver.texel) * receiver.depthSlope;
    float plane = receiver.depth + rise.x + rise.y - SLACK_PER_TEXEL * (abs(rise.x) + abs(rise.y));
    vec4 withinGather = GATHER_X * receiver.depthSlope.x + GATHER_Y * receiver.depthSlope.y;
    vec2 uv = corner / float(shadowMapResolution);
    return plane + withinGather -
           (casters == ALL_CASTERS ? textureGather(shadowtex0, uv) : textureGather(shadowtex1, uv));
}

// Looks within `reach` blocks of the receiver.
Blockers searchBlockers(int casters, Receiver receiver, float reach, float noise) {
    const int PROBES = 3 + SHADOW_QUALITY + SHADOW_QUALITY / 3;

    vec2 turn = unitCircle(TAU * noise);
    mat2 discToTexels = receiver.axes *
                        mat2(receiver.texelsPerBlock.x, 0.0, 0.0, receiver.texelsPerBlock.y) *
                        mat2(turn, -turn.y, turn.x) * reach;
    float gapSum = 0.0;
    float count = 0.0;
    for (int i = 0; i < PROBES; ++i) {
        // The first probe is central, so that thin casters are never missed.
        vec2 offset = i == 0 ? vec2(0.0) : discToTexels * discPoint(i - 1, PROBES - 1, 0.0);
        vec4 gaps = gatherGaps(casters, receiver, round(receiver.texel + offset));
        gapSum += sumOf(max(gaps, 0.0));
        count += sumOf(step(0.0, gaps));
    }
    return Blockers(count / float(4 * PROBES), gapSum / (max(count, 1.0) * shadowDepthPerBlock()));
}

// The share of an ellipse that is blocked, from a grid of `side` by `side` gathers. A small ellipse
// is covered texel by texel, and on a large one the grid is jittered.
float blockedInGrid(int casters, Receiver receiver, vec2 radii, int side, float noise) {
    mat2 toDisc = transpose(mat2(receiver.axes[0] / radii.x, receiver.axes[1] / radii.y));
    vec4 gatherU = toDisc[0].x * GATHER_X + toDisc[1].x * GATHER_Y;
    vec4 gatherV = toDisc[0].y * GATHER_X + toDisc[1].y * GATHER_Y;

    float spacing = max(2.0 * radii.y / float(side), 2.0);
    vec2 jitter = (fract(noise * vec2(1.0, 7.0)) - 0.5) * (spacing - 2.0);
    vec2 first = receiver.texel + jitter - 0.5 * spacing * float(side - 1);

    vec4 blocked = vec4(0.0);
    vec4 total = vec4(1e-6);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            vec2 corner = round(first + spacing * vec2(column, row));
            vec2 centre = toDisc * (corner - receiver.texel);
            vec4 u = centre.x + gatherU;
            vec4 v = centre.y + gatherV;
            // Even, like the sun's disc, but with a soft rim so that texels enter it gradually.
            vec4 weights = saturate(1.5 * (1.0 - u * u - v * v));
            blocked += weights * step(0.0, gatherGaps(casters, receiver, corner));
            total += weights;
        }
    }
    return sumOf(blocked) / sumOf(total);
}

// The share of the light that is blocked within `radius` blocks of the receiver: a disc in the
// world, and so an ellipse in the map. Where it `isDeep` in shadow, the least grid will do.
float blockedShare(int casters, Receiver receiver, float radius, bool isDeep, float noise) {
    // The grid's soft rim narrows the blur by this much.
    const float RIM_ALLOWANCE = 1.18;

    vec2 radii = max(RIM_ALLOWANCE * radius * receiver.texelsPerBlock, MIN_FILTER_TEXELS);
    int side = min(int(radii.y + 0.5), MAX_GATHERS_PER_SIDE);
    // Most shadows need only the least grid, whose loops can be unrolled.
    if (isDeep || side <= MIN_GATHERS_PER_SIDE || MAX_GATHERS_PER_SIDE == MIN_GATHERS_PER_SIDE) {
        return blockedInGrid(casters, receiver, radii, MIN_GATHERS_PER_SIDE, noise);
    }
    return blockedInGrid(casters, receiver, radii, side, noise);
}

#endif
