// Marks the terrain's lamps, glass and walls in the grid of light_volume.glsl, from the vertices of
// the shadow pass.

#if !defined LIGHT_BLOCK_MARKS_GLSL
#define LIGHT_BLOCK_MARKS_GLSL

#include "/lib/geometry/terrain_vertex.glsl"
#include "/lib/geometry/vertex.glsl"
#include "/lib/light/light_volume.glsl"
#include "/lib/light/local_lights.glsl"
#include "/lib/surface/lamps.glsl"

layout(r32ui) uniform uimage3D blockMarksImage;
uniform sampler2D gtexture;

// At this mip level a texture of the game is one texel.
vec3 meanTexel() {
    return textureLod(gtexture, vertexUv(), 4.0).rgb;
}

// `middle` is that of the vertex's block, in scene space.
void markBlock(int id, vec3 middle, bool isTranslucent) {
    ivec3 cell = ivec3(floor(sceneToLightVolume(middle)));
    if ((gl_VertexID & 3) != 0 || !isInLightVolume(cell)) return;

    uint kind = MARK_WALL;
    vec3 color = vec3(0.0);
    if (blockLightLevel() > 0) {
        kind = (id == ID_LAVA ? MARK_LAVA : MARK_LAMP) + uint(blockLightLevel());
        color = isKnownLamp(id) ? lampLight(id) : meanTexel();
    } else if (id == ID_GLASS || id == ID_ICE && isTranslucent) {
        if (!isTranslucent) return;
        kind = MARK_GLASS;
        color = meanTexel();
    } else {
        // Only a whole face has a vertex at its block's corner.
        bool isWhole = all(greaterThan(abs(at_midBlock.xyz), vec3(30.5)));
        if (!isWhole || isTranslucent || isFoliage(id)) return;
    }
    imageAtomicMax(blockMarksImage, cell, packUnorm4x8(vec4(color, 0.0)) | (kind << 24));
}

#endif
