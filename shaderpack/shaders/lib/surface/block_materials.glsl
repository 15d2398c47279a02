// Materials for textures that come with no LabPBR maps.

#if !defined SURFACE_BLOCK_MATERIALS_GLSL
#define SURFACE_BLOCK_MATERIALS_GLSL

#include "/lib/surface/ids.glsl"
#include "/lib/surface/material.glsl"

const float METAL_SMOOTHNESS = METAL_STYLE == 0 ? 0.60 : 0.72;
const float GLASS_SMOOTHNESS = 0.90;

// `color` is the texel, in sRGB.
vec4 blockChannels(int id, vec3 color) {
    if (id == ID_GLASS || id == ID_ICE) return dielectricChannels(GLASS_SMOOTHNESS, 0.0, 0.0);
    if (id == ID_METAL) return dielectricChannels(METAL_SMOOTHNESS, 0.0, 0.0);
    if (id == ID_POLISHED) return dielectricChannels(0.55, 0.0, 0.0);
    if (id == ID_SNOW) return dielectricChannels(0.3, 0.2, 0.0);
    if (isPlant(id)) return dielectricChannels(0.0, 0.8, 0.0);
    if (isFoliage(id)) return dielectricChannels(0.3, 0.8, 0.0);
    if (id == ID_GLOWING) return dielectricChannels(0.0, 0.0, 0.6);
    if (id == ID_LAMP) return dielectricChannels(0.0, 0.0, smoothstep(0.6, 1.0, maxOf(color)));

    vec4 channels = dielectricChannels(0.05, 0.0, 0.0);
    channels.b = 0.5 * float(LAST_POROSITY) / 255.0;  // Half porous, so that rain darkens it
    return channels;
}

#endif
