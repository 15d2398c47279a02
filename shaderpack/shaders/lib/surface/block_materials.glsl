// Materials for textures that come with no LabPBR maps.

#if !defined SURFACE_BLOCK_MATERIALS_GLSL
#define SURFACE_BLOCK_MATERIALS_GLSL

#include "/lib/surface/lamps.glsl"
#include "/lib/surface/material.glsl"

const float METAL_SMOOTHNESS = METAL_STYLE == 0 ? 0.60 : 0.72;
const float GLASS_SMOOTHNESS = 0.90;

// `color` is the texel, in sRGB.
vec4 blockChannels(int id, vec3 color) {
    // Half porous, so that rain darkens it.
    const vec4 PLAIN = vec4(0.05, GLASS_F0, 0.5 * float(LAST_POROSITY) / 255.0, 0.0);
    if (id <= ID_PLAIN) return PLAIN;
    if (isFoliage(id)) return dielectricChannels(0.05, 0.8, 0.0);

    if (id == ID_GLASS || id == ID_ICE) return dielectricChannels(GLASS_SMOOTHNESS, 0.0, 0.0);
    if (id == ID_METAL) return dielectricChannels(METAL_SMOOTHNESS, 0.0, 0.0);
    if (id == ID_POLISHED) return dielectricChannels(0.55, 0.0, 0.0);
    if (id == ID_SNOW) return dielectricChannels(0.05, 0.12, 0.0);
    if (id == ID_OLD_ICE) return dielectricChannels(0.62, 0.6, 0.0);
    if (id == ID_LAVA) return vec4(0.0, float(LAVA_CODE) / 255.0, 0.0, lampOf(id).glow);

    float emission = id >= ID_FIRE ? lampEmission(lampOf(id), color) : 0.0;
#ifdef GLOWING_ORES
    // What sets the ore apart from its stone is its colour.
    if (id == ID_ORE) emission = lampEmission(Lamp(vec3(1.0), 0.53, 0.12), color);
#endif
    return emission > 0.0 ? dielectricChannels(0.0, 0.0, emission) : PLAIN;
}

// Gives the surface its block's material, unless it has channels from a map. A texture with no map
// reads zero, and lava is always the pack's own.
void applyBlockMaterial(inout Surface surface, int id) {
    if (surface.channels.rgb == vec3(0.0) || id == ID_LAVA)
        surface.channels = blockChannels(id, surface.color);
    // The hottest texels of a flame are painted white. They take its colour, or they would clip.
    if (isKnownLamp(id) && surface.channels.a < 1.0) {
        float whiteness = min(surface.color.g, surface.color.b);
        surface.color *= pow(lampOf(id).color, vec3(surface.channels.a * (0.4 + 1.3 * whiteness)));
        surface.occlusion *= 0.55;  // Nor may its own light bleach the rest of the lamp.
    }
}

#endif
