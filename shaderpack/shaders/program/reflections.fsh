// Swaps the sky in glossy surfaces for whatever a ray finds on screen.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/light/screen_trace.glsl"
#include "/lib/light/shading.glsl"
#include "/lib/surface/gbuffer.glsl"

in vec2 uv;

layout(location = 0) out vec4 opaqueOut;
layout(location = 1) out vec4 reflectanceOut;

#if SSR_QUALITY == 2
/* RENDERTARGETS: 9,8,11 */
layout(location = 2) out vec4 historyOut;
#else
/* RENDERTARGETS: 9,8 */
const bool colortex9MipmapEnabled = true;
#endif

// Rougher than this, the blurred sky is as good as a trace.
const float MAX_TRACED_ROUGHNESS = 0.55;

// Returns the radiance found, times the confidence in it, and that confidence.
vec4 traceReflection(Surface surface, float roughness, vec3 v) {
    float noise = pixelNoise(gl_FragCoord.xy);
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

    vec3 origin = traceOrigin(surface.position, surface.faceNormal);
    TraceHit hit = traceScreen(origin, mat3(gbufferModelView) * direction, noise);
#if SSR_QUALITY == 2
    float level = 0.0;
#else
    // The lobe is a cone, as wide in pixels as its angle times the way that it has gone.
    float level = log2(max(2.0 * square(roughness) * length((hit.uv - uv) * screenSize()), 1.0));
#endif
    return vec4(min(textureLod(colortex9, hit.uv, level).rgb, MAX_HIGHLIGHT), 1.0) * hit.confidence;
}

#if SSR_QUALITY == 2
// A sharp reflection slides over its surface as the camera moves, so it keeps less history.
vec4 denoised(vec4 reflection, vec3 position, float roughness) {
    vec2 previous = previousUv(vec4(position, 1.0)) + screenJitter();
    if (!isOnScreen(previous)) return reflection;

    float moved = distance(cameraPosition, previousCameraPosition) / length(position);
    float weight = max(mix(0.1, 1.0, saturate(moved / square(roughness))), weightToForget(0.5));
    return finiteOrZero(mix(textureLod(colortex11, previous, 0.0), reflection, weight));
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    opaqueOut = texelFetch(colortex9, pixel, 0);
    reflectanceOut = vec4(0.0);  // Water adds its glints to this.
#if SSR_QUALITY == 2
    historyOut = vec4(0.0);
#endif

    vec3 reflectance = texelFetch(colortex8, pixel, 0).rgb;
    if (reflectance == vec3(0.0) || isEyeInWater == IN_WATER) return;

    Surface surface = storedSurface(pixel, viewToScene(viewPosition(uv, opaqueDepth(uv))));
    float roughness = materialOf(surface).roughness;
    if (roughness >= MAX_TRACED_ROUGHNESS) return;

    vec3 v = normalize(sceneEye() - surface.position);
    vec4 reflection = traceReflection(surface, roughness, v);
#if SSR_QUALITY == 2
    reflection = denoised(reflection, surface.position, roughness);
    historyOut = reflection;
#endif

    // At least this much of the sky was added, however shadowed the surface is.
    vec3 replaced = mirroredSky(surface, roughness, v) * skyShadow(0.0);
    // Block light stays, less what a typical wall sends back of it, which the ray has now found.
    const float WALL_ALBEDO = 0.18;
    replaced += WALL_ALBEDO * blockLight(surface.light.x) * surface.occlusion;
    float strength = ramp(MAX_TRACED_ROUGHNESS, 0.7 * MAX_TRACED_ROUGHNESS, roughness);
    vec3 change = strength * reflectance * (reflection.rgb - reflection.a * replaced);
    opaqueOut.rgb = max(opaqueOut.rgb + change, 0.0);
}
