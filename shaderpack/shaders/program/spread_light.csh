// Carries block light one block further. It runs twice a frame, there and back between two grids.

#include "/lib/common.glsl"
#include "/lib/light/light_volume.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 8) in;
const ivec3 workGroups = ivec3(12, 16, 12);

uniform usampler3D blockMarks;
#if defined FIRST_STEP
    #define sourceGrid spreadLight
    #define targetGrid halfwayLightImage
#else
    #define sourceGrid halfwayLight
    #define targetGrid spreadLightImage
uniform sampler3D halfwayLight;
#endif
layout(rgba16f) writeonly uniform image3D targetGrid;

vec4 lightIn(ivec3 cell) {
    return isInLightVolume(cell) ? texelFetch(sourceGrid, cell, 0) : vec4(0.0);
}

// Each channel takes the brightest way in, as the game's own light does.
vec4 arrivingLight(ivec3 cell) {
#if defined FIRST_STEP
    cell += ivec3(floor(cameraPosition) - floor(previousCameraPosition));
#endif
    vec4 brightest = vec4(0.0);
    for (int axis = 0; axis < 3; ++axis) {
        ivec3 offset = ivec3(equal(ivec3(0, 1, 2), ivec3(axis)));
        brightest = max(brightest, max(lightIn(cell + offset), lightIn(cell - offset)));
    }
    return LIGHT_DECAY * brightest;
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    uint mark = texelFetch(blockMarks, cell, 0).r;
    uint kind = mark >> 24;

    vec4 light = kind == MARK_WALL ? vec4(0.0) : arrivingLight(cell);
    if (kind == MARK_GLASS || kind >= MARK_LAMP) {
        vec3 color = srgbToLinear(unpackUnorm4x8(mark).rgb);
        color /= max(maxOf(color), 1e-3);
        // A lamp lets no other light through, or its colour would wash out.
        light = kind == MARK_GLASS ? light * vec4(color, 1.0)
                                   : vec4(color, float(kind >= MARK_LAVA)) *
                                         pow(LIGHT_DECAY, float(15u - kind % MARK_LAMP));
    }
    imageStore(targetGrid, cell, finiteOrZero(light));
}
