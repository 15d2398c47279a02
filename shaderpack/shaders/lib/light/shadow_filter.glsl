// Reads the shadow map around one receiver. The method is from Fernando 2005, "Percentage-Closer
// Soft Shadows", with the receiver plane of Isidoro 2006, "Shadow Mapping: GPU-based Tips and
// Techniques".

#if !defined LIGHT_SHADOW_FILTER_GLSL
#define LIGHT_SHADOW_FILTER_GLSL

#include "/lib/light/shadow_space.glsl"

// Any less, and single texels would show as stairs.
const float MIN_FILTER_TEXELS = 2.0;

// The texture unit compares the 2 by 2 texels around each tap, so these give grids of 4, 6, 8 and
// 10 texels a side.
const int MIN_TAPS_PER_SIDE = SHADOW_QUALITY == 3 ? 3 : 2;
const int MAX_TAPS_PER_SIDE = 2 + SHADOW_QUALITY;

const float SHADOW_TEXEL = 1.0 / float(shadowMapResolution);

struct Receiver {
    vec3 place;    // In the map: texture coordinates and depth
    mat2x3 plane;  // How that changes for one texel away from the map's middle, and around it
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
    vec3 clip = sceneToShadowClip(position);
    vec2 outward = (clip.xy + 1e-7) * inversesqrt(dot(clip.xy, clip.xy) + 2e-14);

    Receiver receiver;
    receiver.texelsPerBlock = shadowTexelsPerBlock(clip.xy);
    vec2 blocksPerTexel = 1.0 / receiver.texelsPerBlock;
    float lift = MIN_LIFT + blocksPerTexel.x * mix(1.6, 0.6, square(lightNormal.z));
    clip += lift * lightNormal * vec3(vec2(shadowProjection[0][0]), -2.0 * shadowDepthPerBlock());
    receiver.place = distortShadowClip(clip) * 0.5 + 0.5;

    mat2 axes = mat2(outward, -outward.y, outward.x);
    vec2 slope = lightNormal.xy * axes * blocksPerTexel * shadowDepthPerBlock() /
                 max(lightNormal.z, 1.0 / STEEPEST_SLOPE);
    receiver.plane = mat2x3(axes[0] * SHADOW_TEXEL, slope.x, axes[1] * SHADOW_TEXEL, slope.y);
    return receiver;
}

// Maps the unit disc to an ellipse on the receiver's plane, whose `radii` are in texels.
mat2x3 discOnPlane(Receiver receiver, vec2 radii, vec2 turn) {
    return receiver.plane * mat2(radii * turn, radii * vec2(-turn.y, turn.x));
}

// How far the nearest caster of any kind lies in front of a place in the map, in blocks.
float casterGap(vec3 place) {
    return (place.z - textureLod(casterDepths, place.xy, 0.0).r) / shadowDepthPerBlock();
}

// Looks within `reach` blocks of the receiver.
Blockers searchBlockers(Receiver receiver, float reach, vec2 turn) {
    const int PROBES = 3 + SHADOW_QUALITY + 2 * (SHADOW_QUALITY / 3);
    // The plane is less sure further out, since distortion curves it.
    const float SLACK = 0.1;

    mat2x3 disc = discOnPlane(receiver, reach * receiver.texelsPerBlock, turn);
    vec2 found = vec2(0.0);
    for (int i = 0; i < PROBES; ++i) {
        // The first probe is central, so that thin casters are never missed.
        float gap = i == 0 ? casterGap(receiver.place)
                           : casterGap(receiver.place + disc * discPoint(i - 1, PROBES - 1, 0.0));
        if (gap > (i == 0 ? 0.0 : SLACK * reach)) found += vec2(1.0, gap);
    }
    return Blockers(found.x / float(PROBES), found.y / max(found.x, 1.0));
}

// The share of a disc that opaque casters leave lit, from `side` by `side` taps. The grid is drawn
// in at its corners to fill the disc, which is turned differently in each pixel.
float litInGrid(Receiver receiver, mat2x3 disc, int side) {
    float lit = 0.0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            vec2 cell = (2.0 * vec2(column, row) + 1.0) / float(side) - 1.0;
            vec2 point = cell * (1.0 - 0.25 * cell.yx * cell.yx);
            lit += textureLod(opaqueCasters, receiver.place + disc * point, 0.0);
        }
    }
    return lit / float(side * side);
}

// A disc of `radius` blocks in the world is an ellipse in the map. Each tap reaches a texel
// further.
vec2 filterRadii(Receiver receiver, float radius) {
    return max(radius * receiver.texelsPerBlock, MIN_FILTER_TEXELS - 0.6);
}

// The share of the light that opaque casters let through within `radius` blocks of the receiver.
// Away from any edge, `isEven`, the least grid will do.
float litShare(Receiver receiver, float radius, bool isEven, vec2 turn) {
    vec2 radii = filterRadii(receiver, radius);
    mat2x3 disc = discOnPlane(receiver, radii, turn);
    // With a constant side the loops are unrolled.
    if (MAX_TAPS_PER_SIDE == MIN_TAPS_PER_SIDE || isEven ||
        radii.y < float(MIN_TAPS_PER_SIDE) + 0.5) {
        return litInGrid(receiver, disc, MIN_TAPS_PER_SIDE);
    }
    if (radii.y < float(MIN_TAPS_PER_SIDE) + 3.0)
        return litInGrid(receiver, disc, MIN_TAPS_PER_SIDE + 1);
    return litInGrid(receiver, disc, MAX_TAPS_PER_SIDE);
}

#endif
