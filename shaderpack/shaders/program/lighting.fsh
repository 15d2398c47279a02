// Lights everything opaque and puts the sky behind it.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/light/screen_occlusion.glsl"
#include "/lib/light/shading.glsl"
#include "/lib/sky/fog.glsl"
#include "/lib/surface/gbuffer.glsl"
#if defined HAS_ENTITY_MIRROR
    #include "/lib/light/entity_mirror.glsl"
#endif

in vec2 uv;

layout(location = 0) out vec4 opaqueOut;
layout(location = 1) out vec4 layerOut;

#ifdef SSR
/* RENDERTARGETS: 9,0,8 */
layout(location = 2) out vec4 reflectanceOut;
#else
/* RENDERTARGETS: 9,0 */
#endif

vec3 skyRadiance(ivec2 pixel) {
    vec3 direction = sceneDirection(uv);
    vec4 sky = skyOnScreen(uv, direction);
    vec3 stars = texelFetch(colortex1, pixel, 0).rgb;
    return (sky.rgb + sky.a * skyDetail(direction, stars)) * skyVisibility(direction);
}

Shading shadeStoredSurface(ivec2 pixel) {
    float depth = texelFetch(depthtex1, pixel, 0).r;
    vec3 view = viewPosition(uv, viewDepth(depth, uv));
    Surface surface = storedSurface(pixel, viewToScene(view));
    float noise = pixelNoise(gl_FragCoord.xy);
#if defined HAS_SHADOW_MAP
    vec4 storedShadow = texelFetch(colortex9, pixel, 0);
    Shadow shadow = Shadow(storedShadow.rgb, storedShadow.a);
#else
    Shadow shadow = shadowOn(surface, noise);
#endif

    float heldLightVisibility = 1.0;
    if (!isHand(depth)) {
#ifdef AMBIENT_OCCLUSION
        surface.occlusion *=
            ambientOcclusion(uv, view, mat3(gbufferModelView) * surface.faceNormal, noise);
#endif
#ifdef HELD_LIGHT_SHADOWS
        vec3 lightPosition = heldLightPosition();
        if (heldLightIlluminance(surface.position - lightPosition).r > 0.0) {
            heldLightVisibility = screenVisibility(view, sceneToView(lightPosition), noise);
        }
#endif
    }

    Shading shading = shade(surface, shadow, heldLightVisibility, false);
#if defined HAS_ENTITY_MIRROR
    // The entity takes the place of whatever else the floor would have mirrored.
    vec4 entity = mirroredEntity(uv - screenJitter(), surface.position, surface.faceNormal,
                                 materialOf(surface).roughness);
    shading.specular = shading.specular * (1.0 - entity.a) +
                       shading.reflectance * entity.rgb * surroundingLight(surface.light);
    shading.reflectance *= 1.0 - entity.a;
#endif
    if (isHand(depth)) shading.reflectance = vec3(0.0);  // It is not where its depth says.
    return shading;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    Shading shading = hasSurface(pixel) ? shadeStoredSurface(pixel)
                                        : Shading(skyRadiance(pixel), vec3(0.0), vec3(0.0));

    // What is in the translucent layer by now belongs under any water, so it joins the opaque
    // scene.
    vec4 layer = texelFetch(colortex0, pixel, 0);
    float uncovered = saturate(1.0 - layer.a);
    opaqueOut =
        vec4(min((shading.diffuse + shading.specular) * uncovered + layer.rgb, MAX_RADIANCE), 1.0);
    layerOut = vec4(0.0);
#ifdef SSR
    reflectanceOut = vec4(shading.reflectance * uncovered, 0.0);
#endif
}
