// Distant water, which leaves the same marks as near water, and distant ice and glass.

#include "/lib/common.glsl"
#include "/lib/geometry/distant_surface.glsl"
#include "/lib/geometry/layer_fog.glsl"
#include "/lib/water/glint.glsl"
#include "/lib/water/marker.glsl"

/* RENDERTARGETS: 0,3,8 */
layout(location = 0) out vec4 layerOut;
layout(location = 1) out vec4 markerOut;
layout(location = 2) out vec4 glintOut;

void main() {
    // Near terrain is in another depth buffer, so the depth test knows nothing of it.
    float depth = -sceneToView(scenePosition).z;
    float nearDepth = texelFetch(depthtex1, ivec2(gl_FragCoord.xy), 0).r;
    bool isHidden = nearDepth < 1.0 && linearDepth(gbufferProjectionInverse, nearDepth) < depth;
    if (isHidden || isWithinNearTerrain()) discard;

    float noise = pixelNoise(gl_FragCoord.xy);
    if (materialId == ID_WATER) {
        layerOut = vec4(0.0);
        markerOut = packWaterMarker(depth, faceNormal, tint.rgb);
        Shadow shadow = shadowOn(scenePosition, faceNormal, false, light.y, noise);
        glintOut =
            waterGlint(waterHighlight(scenePosition, faceNormal), shadow, scenePosition, light.y);
    } else {
        Surface surface = distantSurface();
        layerOut = blendable(shade(surface, shadowOn(surface, noise), 1.0, false), tint.a);
        layerOut.a *= layerVisibility(scenePosition);
        markerOut = vec4(0.0);
        glintOut = vec4(0.0, 0.0, 0.0, skyExposure(light.y));
    }
}
