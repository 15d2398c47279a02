// Distant water, which leaves the same marks as near water, and distant ice and glass.

#include "/lib/common.glsl"
#include "/lib/geometry/distant_surface.glsl"
#include "/lib/geometry/layer_fog.glsl"
#include "/lib/light/shading.glsl"
#include "/lib/water/marker.glsl"

/* RENDERTARGETS: 0,3 */
layout(location = 0) out vec4 layerOut;
layout(location = 1) out vec4 markerOut;

void main() {
    // Near terrain is in another depth buffer, so the depth test knows nothing of it.
    float depth = -sceneToView(scenePosition).z;
    float nearDepth = texelFetch(opaqueDepths, ivec2(gl_FragCoord.xy), 0).r;
    bool isHidden = nearDepth < 1.0 && linearDepth(gbufferProjectionInverse, nearDepth) < depth;
    if (isHidden || isWithinNearTerrain()) discard;

    float noise = pixelNoise(gl_FragCoord.xy);
    Shadow shadow = shadowOn(scenePosition, faceNormal, false, light.y, noise);
    if (materialId == ID_WATER) {
        layerOut = vec4(0.0);
        markerOut = packWaterMarker(
            WaterMarker(true, depth, faceNormal, tint.rgb, light.y, shadow.transmittance.g), noise);
    } else {
        layerOut = blendable(shade(distantSurface(), shadow, NOTHING_NEARBY, false), tint.a);
        layerOut.a *= layerVisibility(scenePosition);
        markerOut = vec4(0.0);
    }
}
