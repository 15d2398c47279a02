// Geometry that has no material: LINES, CRACKS, WEATHER, or a GLOW of the given brightness on
// screen. It all goes to the translucent layer, so it does not matter on which side of the lighting
// pass the game draws it.

#include "/lib/common.glsl"
#include "/lib/geometry/layer_fog.glsl"
#include "/lib/light/ambient.glsl"
#include "/lib/post/tone.glsl"

uniform sampler2D gtexture;

in vec2 uv;
in vec2 light;
in vec4 tint;
in vec3 scenePosition;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 layerOut;

void main() {
#if defined LINES
    layerOut = vec4(srgbToLinear(tint.rgb) * surroundingLight(light), tint.a);
#else
    vec4 color = texture(gtexture, uv) * tint;
    if (color.a < 0.01) discard;

    #if defined CRACKS
    // The game multiplies the screen by twice the texel.
    layerOut = vec4(0.0, 0.0, 0.0,
                    step(0.1, color.a) * (1.0 - square(saturate(2.0 * luminance(color.rgb)))));
    #elif defined WEATHER
    // Rain is colourless and mostly clear; the game's is blue. Snow is white already. Right by the
    // eye, either would be a smear.
    float isRain = step(0.1, color.b - color.r);
    layerOut = vec4(1.6 * surroundingLight(light), color.a * mix(0.9, 0.14, isRain) *
                                                       ramp(0.5, 3.5, length(scenePosition)) *
                                                       layerVisibility(scenePosition));
    #else
    layerOut = vec4(srgbToLinear(color.rgb) * GLOW / sceneExposure(), color.a);
    #endif
#endif
}
