// Finds what water mirrors on screen, at half its size.

#include "/lib/common.glsl"
#include "/lib/light/screen_trace.glsl"
#include "/lib/water/water_shading.glsl"

in vec2 uv;

/* RENDERTARGETS: 8 */
layout(location = 0) out vec4 reflectionOut;

void main() {
    // The full slope of the waves would scatter the shore beyond recognition.
    const float SLOPE_SHARE = 0.45;

    vec2 point = halfSizePoint(uv);
    WaterMarker marker = waterMarkerAt(point);
    if (!marker.isPresent) {
        // Filtering mixes this into the water's edge, which mirrors that very bank.
        reflectionOut = vec4(textureLod(opaqueScene, point, 0.0).rgb, 1.0);
        return;
    }
    reflectionOut = vec4(0.0);
    if (marker.faceNormal.y < -0.5) return;

    vec3 position = viewToScene(viewPosition(point, marker.depth));
    vec3 normal =
        mix(marker.faceNormal, waterSurface(position, marker.faceNormal, 3.0).normal, SLOPE_SHARE);
    vec3 direction = mirroredDirection(normalize(position - sceneEye()), normalize(normal), marker);
    TraceHit hit = traceScreen(traceOrigin(position, marker.faceNormal),
                               mat3(gbufferModelView) * direction, pixelNoise(gl_FragCoord.xy));
    if (hit.confidence > 0.0) {
        vec3 ray = sceneRay(hit.uv);
        vec3 radiance = throughAir(textureLod(opaqueScene, hit.uv, 0.0).rgb, normalize(ray),
                                   hit.depth * length(ray), hit.uv, 1.0);
        reflectionOut = vec4(radiance, 1.0) * hit.confidence;
    }
}
