// A surface as the lighting sees it. Materials travel as the four channels of a LabPBR specular
// texel, whether a resource pack or this pack chose them:
//   r  smoothness
//   g  f0 up to 229, named conductors from 230, 255 for a conductor coloured by its albedo
//   b  porosity up to 64, subsurface scattering from 65
//   a  emission up to 254, 255 for none

#if !defined SURFACE_MATERIAL_GLSL
#define SURFACE_MATERIAL_GLSL

#include "/lib/surface/brdf.glsl"

struct Surface {
    vec3 position;  // Scene space, as are both normals
    vec3 normal;
    vec3 faceNormal;  // Of the geometry, on the side that is seen
    vec2 light;       // The game's block light and sky light, from 0 to 1
    float occlusion;  // 1 in the open
    vec3 color;       // sRGB
    vec4 channels;
};

struct Material {
    vec3 albedo;
    vec3 f0;
    float roughness;
    float metalness;
    float subsurface;
    float emission;
    bool isPuddle;
};

const int FIRST_CONDUCTOR = 230;
const int LAST_POROSITY = 64;

// The f0 channel's nearest value to that of water. No solid reflects so little.
const int PUDDLE_CODE = 5;

// Reflectance at normal incidence, from the indices of refraction in the LabPBR standard.
const vec3 CONDUCTOR_F0[8] = vec3[8](vec3(0.531, 0.512, 0.496),  // Iron
                                     vec3(0.944, 0.776, 0.373),  // Gold
                                     vec3(0.912, 0.914, 0.920),  // Aluminium
                                     vec3(0.556, 0.555, 0.555),  // Chromium
                                     vec3(0.926, 0.721, 0.504),  // Copper
                                     vec3(0.632, 0.626, 0.641),  // Lead
                                     vec3(0.679, 0.642, 0.588),  // Platinum
                                     vec3(0.962, 0.949, 0.922)   // Silver
);

int channelCode(float channel) {
    return int(channel * 255.0 + 0.5);
}

vec4 dielectricChannels(float smoothness, float subsurface, float emission) {
    float subsurfaceCode =
        subsurface > 0.0 ? mix(float(LAST_POROSITY + 1), 255.0, subsurface) : 0.0;
    return vec4(smoothness, GLASS_F0, subsurfaceCode / 255.0, emission * 254.0 / 255.0);
}

float porosityOf(vec4 channels) {
    int code = channelCode(channels.b);
    return code <= LAST_POROSITY ? float(code) / float(LAST_POROSITY) : 0.0;
}

float subsurfaceOf(vec4 channels) {
    return ramp(float(LAST_POROSITY + 1), 255.0, channels.b * 255.0);
}

vec3 conductorF0(int code, vec3 albedo) {
    // NVIDIA's compiler rejects a constant index out of range, even on a path not taken.
    int index = max(code - FIRST_CONDUCTOR, 0);
    if (index >= CONDUCTOR_F0.length()) return albedo;

    // The texture tints the measured colour, mildly, since it is painted in that colour already.
    return CONDUCTOR_F0[min(index, CONDUCTOR_F0.length() - 1)] * sqrt(albedo);
}

Material materialOf(Surface surface) {
    int f0Code = channelCode(surface.channels.g);
    int emissionCode = channelCode(surface.channels.a);
    bool isConductor = f0Code >= FIRST_CONDUCTOR;

    Material material;
    material.albedo = srgbToLinear(surface.color);
    material.f0 = isConductor ? conductorF0(f0Code, material.albedo) : vec3(surface.channels.g);
    material.roughness = max(1.0 - surface.channels.r, MIN_ROUGHNESS);
    material.metalness = float(isConductor);
    material.subsurface = subsurfaceOf(surface.channels);
    material.emission = emissionCode < 255 ? float(emissionCode) / 254.0 : 0.0;
    material.isPuddle = f0Code == PUDDLE_CODE;
    return material;
}

#endif
