// Stores opaque geometry for the lighting pass.

#include "/lib/common.glsl"
#include "/lib/core/noise.glsl"
#include "/lib/geometry/textured_surface.glsl"
#include "/lib/surface/gbuffer.glsl"
#if defined ENTITY && defined HAS_LATE_ENTITIES
    #include "/lib/post/tone.glsl"
#endif

layout(location = 0) out vec4 colorOut;
layout(location = 1) out vec4 normalOut;
layout(location = 2) out vec4 materialOut;

// Players, glowing eyes and the like may be drawn before this, and must not show through it.
// Terrain comes before them, but for falling blocks, which the lighting pass knows by their source.
#if defined TERRAIN
/* RENDERTARGETS: 1,2,10 */
uniform int renderStage;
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

#if defined BLOCK_ENTITY
// The game's own shader for it is not used. Sheets of stars lie ever deeper behind the surface.
void showEndPortal(inout Surface surface) {
    const int SHEETS = 5;
    vec3 direction = normalize(surface.position - sceneEye());
    vec3 stride = direction / max(abs(dot(direction, surface.faceNormal)), 0.1);
    vec3 color = vec3(0.04, 0.07, 0.13);
    for (int i = 1; i <= SHEETS; ++i) {
        vec3 world = surface.position + cameraPosition + stride * float(i * i) * 0.3;
        vec2 point =
            (world * basisAround(surface.faceNormal)).xy * 12.0 / float(i) + 0.2 * frameTimeCounter;
        vec3 random = latticeNoise(floor(point));
        color += ramp(0.96, 1.0, random.r) * vec3(0.7 * random.g, 0.3 + 0.6 * random.b, 0.9) *
                 inversesqrt(float(i));
    }
    surface.color = saturate(color);
    surface.occlusion = 0.0;
    surface.channels = dielectricChannels(0.0, 0.0, lampOf(ID_END_PORTAL).glow);
}
#endif

int source() {
#if defined TERRAIN
    bool isMoving =
        renderStage == MC_RENDER_STAGE_ENTITIES || renderStage == MC_RENDER_STAGE_BLOCK_ENTITIES;
    return isMoving ? FROM_MOVING_BLOCK : FROM_TERRAIN;
#else
    return FROM_ENTITY;
#endif
}

void main() {
    float opacity;
    Surface surface = texturedSurface(alphaCutoff(), opacity);
#if defined ENTITY
    thinOutBlended(surface);
#elif defined BLOCK_ENTITY
    if (materialId == ID_END_PORTAL) showEndPortal(surface);
#endif

    packSurface(surface, source(), colorOut, normalOut, materialOut);
#if defined COVERS_LAYER
    layerOut = vec4(0.0);
#endif
#if defined ENTITY && defined HAS_LATE_ENTITIES
    // By now the lighting pass is over.
    if (isSwirl()) layerOut.rgb = 3.0 * srgbToLinear(surface.color) / sceneExposure();
#endif
}
