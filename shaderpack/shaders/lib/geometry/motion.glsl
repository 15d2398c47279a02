// How wind and waves move a vertex. The shadow map follows the wind, and takes water to be flat.

#if !defined GEOMETRY_MOTION_GLSL
#define GEOMETRY_MOTION_GLSL

#include "/lib/surface/ids.glsl"
#include "/lib/water/waves.glsl"

// Gusts that roll across the land, with a quicker flutter on top. At most about 1 long.
vec3 wind(vec3 world) {
    float gust = 0.6 + 0.4 * sin(0.7 * frameTimeCounter - dot(world.xz, vec2(0.11, 0.07)));
    vec3 phases = frameTimeCounter * vec3(1.9, 2.7, 1.4) +
                  world * mat3(0.6, 0.3, 0.4, 0.9, 0.5, 0.7, 0.3, 0.4, 0.8);
    return sin(phases) * vec3(1.0, 0.4, 0.7) * gust * (1.0 + rainStrength);
}

// `isTop` tells a plant's upper vertices from its roots.
vec3 vertexMotion(int id, vec3 scene, bool isTop, float skyLight) {
    if (id != ID_WATER && !isFoliage(id)) return vec3(0.0);

    // Further off, the motion is about a pixel or less.
    float reach = id == ID_WATER ? 64.0 : 44.0;
    float strength = ramp(square(reach), square(0.75 * reach), dot(scene, scene));
    if (strength <= 0.0) return vec3(0.0);

    vec3 world = scene + cameraPosition;
#if defined TRANSLUCENT
    if (id == ID_WATER) {
        // Only a free surface moves. A vertex on a block's boundary joins the water to its floor.
        float level = fract(world.y);
        return level > 0.5 && level < 0.99 ? UP * strength * waveDisplacement(world.xz) : vec3(0.0);
    }
#endif
#ifdef WAVING_PLANTS
    if (isFoliage(id) && id != ID_STILL_FOLIAGE) {
        float sway = isPlant(id) ? 0.06 * (float(isTop) + float(id == ID_PLANT_TOP)) : 0.025;
        return wind(world) * sway * strength * square(skyLight);
    }
#endif
    return vec3(0.0);
}

#endif
