// What water leaves in waterMarkers for the water pass. The depth buffer cannot serve, since glass
// and particles in front of the water overwrite it.

#if !defined WATER_MARKER_GLSL
#define WATER_MARKER_GLSL

#include "/lib/core/packing.glsl"

// Depth is stored as a logarithm over these octaves, which resolves one part in 4000.
const float MARKER_NEAREST_OCTAVE = -6.0;
const float MARKER_OCTAVES = 22.0;

struct WaterMarker {
    bool isPresent;
    float depth;      // Along the view axis
    vec3 faceNormal;  // On the side that is seen
    vec3 tint;
    float skyLight;
    float keyVisibility;
};

float packDepth(float depth) {
    return (log2(max(depth, near)) - MARKER_NEAREST_OCTAVE) / MARKER_OCTAVES;
}

float unpackDepth(float stored) {
    return exp2(stored * MARKER_OCTAVES + MARKER_NEAREST_OCTAVE);
}

// The two lights have four bits each, which `noise` dithers. Alpha is for blending.
vec4 packWaterMarker(WaterMarker marker, float noise) {
    vec2 lights =
        floor(saturate(vec2(marker.skyLight, marker.keyVisibility)) * 15.0 + 0.02 + 0.96 * noise);
    float bits = 256.0 * coarseDirectionCode(marker.faceNormal) + 16.0 * lights.x + lights.y;
    return vec4(packDepth(marker.depth), bits / 65535.0, packColor(marker.tint), 1.0);
}

// For glassDepths. No opaque surface leaves an alpha of 1 there.
vec4 packGlassDepth(float depth) {
    float steps = 255.0 * packDepth(depth);
    return vec4(floor(steps) / 255.0, fract(steps), 0.0, 1.0);
}

#if !defined IN_VOXY
WaterMarker unpackWaterMarker(vec4 stored) {
    if (stored.a < 0.5) return WaterMarker(false, 0.0, UP, vec3(0.0), 0.0, 0.0);

    vec3 fields = floor(round(stored.g * 65535.0) / vec3(256.0, 16.0, 1.0));
    vec2 lights = (fields.yz - 16.0 * fields.xy) / 15.0;
    return WaterMarker(true, unpackDepth(stored.r), coarseDirection(fields.x),
                       unpackColor(stored.b), lights.x, lights.y);
}

WaterMarker waterMarkerAt(vec2 uv) {
    return unpackWaterMarker(texelFetch(waterMarkers, ivec2(uv * screenSize()), 0));
}

// 0 where there is no glass, ice or the like.
float glassDepthAt(vec2 uv) {
    vec4 stored = texelFetch(glassDepths, ivec2(uv * screenSize()), 0);
    return stored.a == 1.0 ? unpackDepth(stored.r + stored.g / 255.0) : 0.0;
}
#endif

#endif
