// Reads the opaque surface at a pixel back, and adds what depends on its place in the world.

#if !defined SURFACE_STORED_SURFACE_GLSL
#define SURFACE_STORED_SURFACE_GLSL

#include "/lib/surface/gbuffer.glsl"
#include "/lib/surface/wetness.glsl"

// A pass fetches these, and all else that it needs of a pixel, before its first branch. It then
// waits for memory once, which matters more to a large shader than its arithmetic does.
struct SurfaceTexels {
    vec4 color, normal, material;
    float depth;
};

SurfaceTexels surfaceTexels(ivec2 pixel) {
    return SurfaceTexels(texelFetch(surfaceColors, pixel, 0), texelFetch(surfaceNormals, pixel, 0),
                         texelFetch(surfaceMaterials, pixel, 0),
                         texelFetch(opaqueDepths, pixel, 0).r);
}

// Depth alone does not tell: a translucent entity in front of the sky has one, and stores nothing.
bool hasSurface(SurfaceTexels texels) {
    return texels.material.a > 0.0;
}

int sourceOf(SurfaceTexels texels) {
    float code = 255.0 * texels.color.a;
    return code < 191.5 ? FROM_TERRAIN : code < 254.5 ? FROM_ENTITY : FROM_MOVING_BLOCK;
}

Surface storedSurface(SurfaceTexels texels, vec3 position) {
    vec4 color = texels.color;
    vec4 normal = texels.normal;
    vec4 material = texels.material;

    Surface surface;
    surface.position = position;
    surface.normal = decodeOctahedral(normal.xy / NORMAL_RANGE);
    surface.faceNormal = surface.normal;
    if (material.a < 0.99) surface.faceNormal = coarseDirection(round(material.a * 255.0) - 1.0);
    surface.light = normal.zw;
    float occlusion = 255.0 * color.a;
    surface.occlusion =
        saturate(occlusion < 191.5 ? occlusion / 191.0 : (occlusion - 192.0) / 62.0);
    surface.color = color.rgb;
    surface.channels = material.b > 0.5 ? vec4(material.rg, 0.0, (material.b - 0.5) * 1.99)
                                        : vec4(material.rg, 2.0 * material.b, 0.0);
    return surface;
}

// Lava is one small texture, repeated. Currents of hotter and cooler rock hide its pattern.
void stirLava(inout Surface surface) {
    const vec3 CRUST = vec3(0.52, 0.18, 0.08);
    const vec3 MOLTEN = vec3(0.95, 0.53, 0.2);
    const vec3 HOTTEST = vec3(1.0, 0.82, 0.46);
    const float TEXELS = 16.0;

    vec3 world =
        floor((surface.position + cameraPosition - 0.01 * surface.faceNormal) * TEXELS) / TEXELS;
    // Falls sink, and the 3600 seconds after which the clock starts again are whole turns of the
    // noise.
    float drift = frameTimeCounter * float(noiseTextureResolution) / 3600.0;
    vec2 point = surface.faceNormal.y > 0.5
                     ? world.xz
                     : vec2(2.0 * (world.x + world.z), 0.6 * world.y + 10.0 * drift);
    float broad = valueNoise(point * 0.1 + 31.0);
    float currents = valueNoise(point * 0.4 + 3.0 * broad + drift);
    float veins = 1.0 - abs(2.0 * valueNoise(point * 1.1 + 2.0 * currents - drift) - 1.0);
    float painted = mix(0.4, surface.color.g, ramp(60.0, 4.0, length(surface.position))) - 0.4;
    float heat = 0.34 * broad + 0.36 * currents + 0.2 * square(veins) + 0.8 * painted;

    surface.color = mix(mix(CRUST, MOLTEN, ramp(0.2, 0.5, heat)), HOTTEST, ramp(0.52, 0.92, heat));
    surface.occlusion = 0.1;  // Its own light would only bleach it.
}

Surface finishedSurface(SurfaceTexels texels, vec3 position) {
    Surface surface = storedSurface(texels, position);
    if (surface.normal != surface.faceNormal) {
        // A normal that faces away from the eye would turn black.
        vec3 view = normalize(sceneEye() - position);
        bool isPlant = surface.normal.y > 0.999;
        if (!isPlant)
            surface.normal =
                normalize(surface.normal + view * saturate(0.02 - dot(surface.normal, view)));
    }
    if (surface.channels.a > 0.0 && channelCode(surface.channels.g) == LAVA_CODE) stirLava(surface);
#if defined HAS_ATMOSPHERE
    if (groundWetness > 0.0 && surface.channels.a == 0.0 && sourceOf(texels) == FROM_TERRAIN)
        applyRain(surface);
#endif
    return surface;
}

#endif
