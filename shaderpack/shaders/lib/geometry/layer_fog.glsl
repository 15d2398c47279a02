// Fog for translucent geometry, which the water pass only lays over the fogged scene.

#if !defined GEOMETRY_LAYER_FOG_GLSL
#define GEOMETRY_LAYER_FOG_GLSL

#include "/lib/sky/fog.glsl"
#include "/lib/water/eye.glsl"
#include "/lib/water/medium.glsl"

// Fog is mostly the colour of what lies behind, so fading the surface out comes to the same.
float layerVisibility(vec3 position) {
    float inAir = (1.0 - hazeOpacity(normalize(position), length(position))) *
                  (1.0 - borderOpacity(position));
    Eye eye = storedEye();
    return mix(inAir, luminance(waterTransmittance(eye.tint, length(position))), submersion(eye));
}

#endif
