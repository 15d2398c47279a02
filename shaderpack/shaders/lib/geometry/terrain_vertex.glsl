// What the loader says about the block that a vertex of the terrain belongs to.

#if !defined GEOMETRY_TERRAIN_VERTEX_GLSL
#define GEOMETRY_TERRAIN_VERTEX_GLSL

#include "/lib/surface/ids.glsl"

in vec4 mc_Entity;

// From the vertex to its block's middle, in 64ths, and with Iris the light level that it gives.
#if defined IS_IRIS
in vec4 at_midBlock;

int blockLightLevel() {
    return clamp(int(at_midBlock.w), 0, 15);
}
#else
in vec3 at_midBlock;

int blockLightLevel() {
    return 0;
}
#endif

// Tells a plant's top from its roots.
bool isUpperVertex() {
    return at_midBlock.y < 16.0;
}

int blockId() {
    int id = int(mc_Entity.x);
    return id < ID_PLAIN && blockLightLevel() > 0 ? ID_UNKNOWN_LAMP + blockLightLevel() : id;
}

#endif
