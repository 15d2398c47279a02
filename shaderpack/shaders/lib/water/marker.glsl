// What water leaves in colortex3 for the water pass. The depth buffer cannot serve, since glass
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
};

vec4 packWaterMarker(float depth, vec3 faceNormal, vec3 tint) {
    return vec4((log2(max(depth, near)) - MARKER_NEAREST_OCTAVE) / MARKER_OCTAVES,
                packPair(encodeOctahedral(faceNormal)), packColor(tint), 1.0);
}

WaterMarker waterMarkerAt(vec2 uv) {
    vec4 stored = texelFetch(colortex3, ivec2(uv * screenSize()), 0);
    if (stored.a < 0.5) return WaterMarker(false, 0.0, UP, vec3(0.0));
    return WaterMarker(true, exp2(stored.r * MARKER_OCTAVES + MARKER_NEAREST_OCTAVE),
                       decodeOctahedral(unpackPair(stored.g)), unpackColor(stored.b));
}

#endif
