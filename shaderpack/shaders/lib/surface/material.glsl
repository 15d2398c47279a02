// A surface as the lighting sees it. Materials travel as the four channels of a LabPBR specular
// texel, whether a resource pack or this pack chose them:
//   r  smoothness
//   g  f0 up to 229, named conductors from 230, 255 for a conductor coloured by its albedo
//   b  porosity up to 64, subsurface scattering from 65
//   a  emission up to 254, 255 for none

#if !defined SURFACE_MATERIAL_GLSL
#define SURFACE_MATERIAL_GLSL

#include "/lib/surface/brdf.glsl"
#include "/lib/surface/metal.glsl"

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
    vec3 haze;  // What a metal reflects outside its specular lobe, to all sides alike
    float subsurface;
    float emission;
    bool isPuddle;
};

const int FIRST_CONDUCTOR = 230;
const int LAST_POROSITY = 64;

// The f0 channel's nearest value to that of water. No solid reflects so little.
const int PUDDLE_CODE = 5;
const int LAVA_CODE = 2;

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

Material materialOf(Surface surface) {
    float f0Code = 255.0 * surface.channels.g;
    bool isConductor = f0Code > float(FIRST_CONDUCTOR) - 0.5;

    Material material;
    material.albedo = srgbToLinear(surface.color);
    material.f0 = vec3(surface.channels.g);
    material.roughness = max(1.0 - surface.channels.r, MIN_ROUGHNESS);
    material.metalness = float(isConductor);
    material.haze = vec3(0.0);
    material.subsurface = subsurfaceOf(surface.channels);
    material.emission =
        surface.channels.a < 254.5 / 255.0 ? surface.channels.a * (255.0 / 254.0) : 0.0;
    material.isPuddle = abs(f0Code - float(PUDDLE_CODE)) < 0.5;
    if (isConductor) {
        float NoV = dot(surface.normal, normalize(sceneEye() - surface.position));
        material.f0 =
            conductorF0(channelCode(surface.channels.g) - FIRST_CONDUCTOR, material.albedo);
        material.haze = metalHaze(material.f0, material.roughness, NoV);
    }
    return material;
}

#endif
