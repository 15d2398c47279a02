// Lights translucent geometry as it is drawn. Water only leaves its marks for the water pass.

#include "/lib/common.glsl"
#include "/lib/geometry/layer_fog.glsl"
#include "/lib/geometry/textured_surface.glsl"
#include "/lib/light/shading.glsl"

#include "/lib/water/marker.glsl"

layout(location = 0) out vec4 layerOut;

#if defined TERRAIN
/* RENDERTARGETS: 0,3,10 */
layout(location = 1) out vec4 markerOut;
layout(location = 2) out vec4 glassDepthOut;
#elif defined HAS_LATE_ENTITIES && (defined ENTITY || defined BLOCK_ENTITY)
    #define IS_LATE_ENTITY
/* RENDERTARGETS: 16,17 */
layout(location = 1) out vec4 nearnessOut;
#else
/* RENDERTARGETS: 0 */
#endif

// The shadow on a catcher, as the opacity of black.
float caughtShadow(Surface surface, Shadow shadow) {
    float facing = dot(surface.faceNormal, keyDirection());
    float visibility = facing > 0.0 ? saturate(luminance(shadow.transmittance)) : 1.0;
    float direct = luminance(keyLight()) * saturate(facing) / PI;
    float sky = luminance(skyIrradiance(surface.faceNormal));
    return 1.0 - (direct * visibility + sky * skyShadow(visibility)) / max(direct + sky, 1e-6);
}

void main() {
    // Looked up once and early, since a second copy of the filter slows every fragment.
    float noise = pixelNoise(gl_FragCoord.xy);
    Shadow shadow = shadowOn(scenePosition, vertexNormal, false, light.y, noise);

    float opacity;
#if defined TERRAIN
    // Where alpha is 0, blending keeps what lies behind.
    float depth = -sceneToView(scenePosition).z;
    if (materialId == ID_WATER) {
        layerOut = vec4(0.0);
        markerOut = packWaterMarker(
            WaterMarker(true, depth, vertexNormal, tint.rgb, light.y, shadow.transmittance.g),
            noise);
        glassDepthOut = vec4(0.0);
        return;
    }
    markerOut = vec4(0.0);
    glassDepthOut = packGlassDepth(depth);
    Surface surface = texturedSurface(0.0, opacity);
    #if SHADOW_CATCHER != 0
    if (materialId == ID_SHADOW_CATCHER) {
        layerOut = vec4(0.0, 0.0, 0.0, caughtShadow(surface, shadow));
        return;
    }
    #endif
#else
    Surface surface = texturedSurface(alphaCutoff(), opacity);
#endif

    if (materialId == ID_ICE) surface.color *= 0.85;  // Much of the light goes on through it.

    // Glass scatters next to no sunlight; lighting its texture by the sun would wash out the view.
    bool isGlass = materialId == ID_GLASS;
    layerOut = blendable(shade(surface, shadow, NOTHING_NEARBY, isGlass), opacity);
#if defined PARTICLE
    // A particle at full block light is a flame or a spark.
    layerOut.rgb += srgbToLinear(surface.color) * step(0.99, light.x);
#endif
#if defined TERRAIN || defined PARTICLE
    layerOut.a *= layerVisibility(scenePosition);
#elif defined IS_LATE_ENTITY
    nearnessOut = vec4(-1.0 / sceneToView(scenePosition).z, 0.0, 0.0, 1.0);
#endif
}
