// Finds what glossy surfaces mirror on screen, at half its size. It runs before the lighting, which
// mixes the result with the sky, so the colours that it finds are those of the last frame.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/light/screen_trace.glsl"
#include "/lib/surface/stored_surface.glsl"

in vec2 uv;

/* RENDERTARGETS: 11 */
layout(location = 0) out vec4 reflectionOut;

#if SSR_QUALITY != 2
const bool colortex13MipmapEnabled = true;
#endif

// What the last frame showed at a point of the view, blurred over this many pixels.
vec3 previousRadiance(vec3 view, float blur) {
    vec2 previous = previousUv(vec4(viewToScene(view), 1.0));
    vec3 radiance = textureLod(previousOpaqueScene, previous, 0.0).rgb;
#if SSR_QUALITY != 2
    if (blur > 1.0) {
        vec3 blurred = textureLod(previousSmallScene, previous, log2(blur) - 2.0).rgb;
        radiance = mix(radiance, blurred, ramp(1.0, 4.0, blur));
    }
#endif
    return min(radiance, MAX_HIGHLIGHT);
}

// Returns the radiance found, times the confidence in it, and that confidence.
vec4 traceReflection(Surface surface, float roughness) {
    vec3 v = normalize(sceneEye() - surface.position);
#if SSR_QUALITY == 2
    // Leaving out the lobe's long tail takes most of the noise with it.
    vec2 random =
        vec2(0.85 * temporalNoise(gl_FragCoord.yx), fract(temporalNoise(gl_FragCoord.xy) * 3.0));
    vec3 direction = sampleGgxReflection(surface.normal, v, roughness, random);
#else
    vec3 direction = reflect(-v, surface.normal);
#endif
    direction = normalize(direction +
                          surface.faceNormal * saturate(0.02 - dot(direction, surface.faceNormal)));

    TraceHit hit = traceScreen(traceOrigin(surface.position, surface.faceNormal),
                               mat3(gbufferModelView) * direction, pixelNoise(gl_FragCoord.xy));
    if (hit.confidence <= 0.0) return vec4(0.0);

    // The lobe is a cone, as wide in pixels as its angle times the way that it has gone.
    float blur = 2.0 * square(roughness) * length((hit.uv - uv) * screenSize());
    return vec4(previousRadiance(viewPosition(hit.uv, hit.depth), blur), 1.0) * hit.confidence;
}

#if SSR_QUALITY == 2
// A sharp reflection slides over its surface as the camera moves, so it keeps less history.
vec4 denoised(vec4 reflection, vec3 position, float roughness, vec2 point) {
    vec2 previous = previousUv(vec4(position, 1.0)) + screenJitter() + uv - point;
    if (!isOnScreen(previous)) return reflection;

    float moved = distance(cameraPosition, previousCameraPosition) / length(position);
    float weight = max(mix(0.1, 1.0, saturate(moved / square(roughness))), weightToForget(0.5));
    return mix(textureLod(surfaceReflections, previous, 0.0), reflection, weight);
}
#endif

void main() {
    reflectionOut = vec4(0.0);
    vec2 point = halfSizePoint(uv);
    ivec2 pixel = ivec2(point * screenSize());
    SurfaceTexels texels = surfaceTexels(pixel);
    vec3 ownColor = texelFetch(previousOpaqueScene, pixel, 0).rgb;
    // The hand is not where its depth says.
    if (!hasSurface(texels) || isHand(texels.depth) || isEyeInWater == IN_WATER) return;

    float smoothness = texels.material.r;
    if (smoothness > 1.0 - MAX_TRACED_ROUGHNESS || groundWetness > 0.0) {
        Surface surface = finishedSurface(
            texels, viewToScene(viewPosition(point, viewDepth(texels.depth, point))));
        float roughness = max(1.0 - surface.channels.r, MIN_ROUGHNESS);
        if (roughness < MAX_TRACED_ROUGHNESS) {
            reflectionOut = traceReflection(surface, roughness);
#if SSR_QUALITY == 2
            reflectionOut = denoised(reflectionOut, surface.position, roughness, point);
#endif
            reflectionOut = finiteOrZero(reflectionOut);
            return;
        }
    }
    // Filtering mixes this into the floor at the foot of a thing, which mirrors that very thing.
    reflectionOut = vec4(min(ownColor, MAX_HIGHLIGHT), 1.0);
}
