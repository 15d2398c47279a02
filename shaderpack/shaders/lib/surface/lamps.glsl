// The kinds of block that give light. All of these numbers are by eye.

#if !defined SURFACE_LAMPS_GLSL
#define SURFACE_LAMPS_GLSL

#include "/lib/surface/ids.glsl"

struct Lamp {
    vec3 color;       // Of its light, in sRGB
    float threshold;  // Texels whose brightest channel is below this do not glow
    float glow;       // The emission of the brightest
};

const Lamp LAMPS[16] = Lamp[16](Lamp(vec3(1.0, 0.72, 0.45), 0.0, 0.7),   // Fire
                                Lamp(vec3(1.0, 0.78, 0.54), 0.66, 1.0),  // Torches
                                Lamp(vec3(1.0, 0.68, 0.44), 0.0, 0.6),   // Lava
                                Lamp(vec3(1.0, 0.58, 0.3), 0.5, 0.5),    // Magma
                                Lamp(vec3(1.0, 0.82, 0.56), 0.4, 0.85),  // Glowstone
                                Lamp(vec3(0.36, 0.8, 1.0), 0.64, 0.8),   // Soul fire
                                Lamp(vec3(1.0, 0.3, 0.2), 0.55, 0.6),    // Redstone
                                Lamp(vec3(0.72, 0.86, 1.0), 0.4, 0.5),   // Sea lanterns
                                Lamp(vec3(1.0, 0.92, 1.0), 0.4, 0.6),    // End rods
                                Lamp(vec3(0.72, 0.36, 1.0), 0.3, 0.6),   // Portals
                                Lamp(vec3(0.85, 0.6, 1.0), 0.6, 0.15),   // Amethyst
                                Lamp(vec3(0.6, 1.0, 0.62), 0.64, 0.6),   // Green flames
                                Lamp(vec3(0.6, 0.95, 0.9), 0.42, 0.1),   // Lichen and sculk
                                Lamp(vec3(1.0, 0.83, 0.52), 0.68, 1.0),  // Glow berries
                                Lamp(vec3(0.7, 1.0, 0.7), 0.4, 0.5),     // Verdant froglight
                                Lamp(vec3(0.6, 0.9, 1.0), 0.0, 0.5));    // End portals

Lamp lampOf(int id) {
    if (isKnownLamp(id)) return LAMPS[clamp(id - ID_FIRE, 0, LAMPS.length() - 1)];
    return Lamp(vec3(1.0), 0.5, 0.6 * square(float(id - ID_UNKNOWN_LAMP) / 15.0));
}

// The emission of a texel of this sRGB colour.
float lampEmission(Lamp lamp, vec3 color) {
    const float CASING_THRESHOLD = 0.52;
    float brightest = maxOf(color);
    float darkest = min(color.r, min(color.g, color.b));
    // The pale stone of a furnace or a repeater is as bright as its flame, but is grey.
    float isLight = lamp.threshold < CASING_THRESHOLD
                        ? 1.0
                        : max(ramp(0.1, 0.25, brightest - darkest), ramp(0.85, 0.95, darkest));
    return lamp.glow * isLight * ramp(lamp.threshold, min(lamp.threshold + 0.4, 0.98), brightest);
}

#endif
