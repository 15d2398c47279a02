// Lights everything opaque and puts the sky behind it.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/light/screen_occlusion.glsl"
#include "/lib/light/shading.glsl"
#include "/lib/sky/fog.glsl"
#include "/lib/surface/stored_surface.glsl"
#if defined HAS_ENTITY_MIRROR
    #include "/lib/light/entity_mirror.glsl"
#endif

in vec2 uv;
in vec3 lineOfSight;

/* RENDERTARGETS: 9,0 */
layout(location = 0) out vec4 opaqueOut;
layout(location = 1) out vec4 layerOut;

vec3 skyRadiance(vec3 stars) {
    vec3 direction = normalize(lineOfSight);
    vec4 sky = skyOnScreen(uv, direction);

#if defined HAS_ATMOSPHERE
    if (lightning.w > 0.0)
        sky.rgb += lightningInClouds(direction, sky.g / max(skyAmbient().g, 1e-5));
#endif
    return (sky.rgb + sky.a * skyDetail(direction, stars)) * skyVisibility(direction);
}

Shading shadeStoredSurface(SurfaceTexels texels, Shadow shadow, Nearby nearby) {
    Surface surface =
        finishedSurface(texels, sceneEye() + lineOfSight * viewDepth(texels.depth, uv));
    float noise = pixelNoise(gl_FragCoord.xy);
#if !defined HAS_SCREEN_SHADOWS
    shadow = shadowOn(surface, noise);
#endif

    if (isHand(texels.depth)) {
        nearby = NOTHING_NEARBY;  // It is not where its depth says.
    } else {
#ifdef HELD_LIGHT_SHADOWS
        vec3 lightPosition = heldLightPosition();
        if (heldLightIlluminance(surface.position - lightPosition).r > 0.0) {
            nearby.heldLightVisibility =
                screenVisibility(sceneToView(surface.position), sceneToView(lightPosition), noise);
        }
#endif
    }

    if (sourceOf(texels) == FROM_ENTITY) {
        // By eye: mobs and what is held get a soft light from above the eye, to stand out from the
        // land.
        float facing =
            saturate(dot(surface.normal, normalize(0.8 * UP - normalize(surface.position))));
        nearby.bounce =
            0.5 * nearby.bounce +
            vec4(vec3(0.85, 0.75, 0.6) * facing * luminance(surroundingLight(surface.light)), 0.0);
    }

    Shading shading = shade(surface, shadow, nearby, false);
#if defined HAS_ENTITY_MIRROR
    // The entity takes the place of whatever else the floor would have mirrored.
    vec4 entity = mirroredEntity(uv - screenJitter(), surface.position, surface.faceNormal,
                                 materialOf(surface).roughness);
    shading.specular = shading.specular * (1.0 - entity.a) +
                       shading.reflectance * entity.rgb * surroundingLight(surface.light);
#endif
    return shading;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    SurfaceTexels texels = surfaceTexels(pixel);
    vec4 layer = texelFetch(translucentLayer, pixel, 0);
    Shadow shadow = FULL_SHADOW;
    Nearby nearby = NOTHING_NEARBY;
#if defined HAS_SCREEN_SHADOWS
    vec4 storedShadow = texelFetch(screenShadows, pixel, 0);
    shadow = Shadow(storedShadow.rgb, storedShadow.a);
#endif
#ifdef AMBIENT_OCCLUSION
    nearby.bounce = textureLod(bouncedLight, uv, 0.0);
#endif
#ifdef SSR
    nearby.reflection = textureLod(surfaceReflections, uv, 0.0);
#endif
    // A falling block is drawn last, and hides whatever it was drawn over.
    if (hasSurface(texels) && sourceOf(texels) == FROM_MOVING_BLOCK) layer = vec4(0.0);

    Shading shading = hasSurface(texels)
                          ? shadeStoredSurface(texels, shadow, nearby)
                          : Shading(skyRadiance(texels.color.rgb), vec3(0.0), vec3(0.0));

    // What is in the translucent layer by now belongs under any water, so it joins the opaque
    // scene.
    float uncovered = saturate(1.0 - layer.a);
    opaqueOut =
        vec4(min((shading.diffuse + shading.specular) * uncovered + layer.rgb, MAX_RADIANCE), 1.0);
    layerOut = vec4(0.0);
}
