// Stores opaque geometry for the lighting pass.

#include "/lib/common.glsl"
#include "/lib/geometry/textured_surface.glsl"
#include "/lib/surface/gbuffer.glsl"
#if defined ENTITY && defined HAS_LATE_ENTITIES
    #include "/lib/post/tone.glsl"
#endif

layout(location = 0) out vec4 colorOut;
layout(location = 1) out vec4 geometryOut;
layout(location = 2) out vec4 channelsOut;

// Players, glowing eyes and the like may be drawn before this, and must not show through it. From
// Minecraft 1.21.5 that goes for the terrain's programs too, which draw falling blocks.
#if defined TERRAIN && MC_VERSION < 12105
/* RENDERTARGETS: 1,2,10 */
#else
    #define COVERS_LAYER
/* RENDERTARGETS: 1,2,10,0 */
layout(location = 3) out vec4 layerOut;
#endif

#if defined ENTITY
// The swirl around a charged mob is known by its grey.
bool isSwirl() {
    return all(lessThan(abs(tint.rgb - 0.5), vec3(0.003)));
}

// The game means to blend two things that come here: the swirl, and the round shadow under a mob.
// Packed surfaces cannot blend, so these take a share of the pixels.
void thinOutBlended(inout Surface surface) {
    if (pixelNoise(gl_FragCoord.xy) > (isSwirl() ? 0.5 : tint.a)) discard;
    if (!isSwirl()) return;
    surface.color *= 2.0;
    surface.channels = dielectricChannels(0.0, 0.0, 0.3);
}
#endif

void main() {
    float opacity;
    Surface surface = texturedSurface(opacity);
#if !defined SOLID
    if (opacity < alphaCutoff()) discard;
#endif
#if defined ENTITY
    thinOutBlended(surface);
#endif

    packSurface(surface, colorOut, geometryOut, channelsOut);
#if defined COVERS_LAYER
    layerOut = vec4(0.0);
#endif
#if defined ENTITY && defined HAS_LATE_ENTITIES
    // By now the lighting pass is over.
    if (isSwirl()) layerOut.rgb = 3.0 * srgbToLinear(surface.color) / sceneExposure();
#endif
}
