// Reads the textures of the fragment being drawn.

#if !defined GEOMETRY_TEXTURED_SURFACE_GLSL
#define GEOMETRY_TEXTURED_SURFACE_GLSL

#define VARYING in
#include "/lib/geometry/surface_varyings.glsl"
#include "/lib/surface/block_materials.glsl"
#include "/lib/surface/parallax.glsl"
#include "/lib/surface/wetness.glsl"

uniform sampler2D gtexture;
uniform sampler2D normals;
uniform sampler2D specular;
uniform ivec2 atlasSize;
uniform vec4 entityColor;
uniform float alphaTestRef;

// For the dying dragon, Iris gives the largest float and means a test that a pack cannot make.
float alphaCutoff() {
    return alphaTestRef > 1.0 ? 0.1 : alphaTestRef;
}

#if defined HAS_MATERIAL_MAPS
mat3 tangentToScene(vec3 normal) {
    return mat3(tangent.xyz, cross(tangent.xyz, faceNormal) * tangent.w, normal);
}
#endif

// Where this fragment reads its textures, and the normal map's texel there.
struct TexturePoint {
    vec2 uv;
    float level;  // Of detail. Only parallax sets it, as its steps break the derivatives of `uv`.
    vec4 normalTexel;
};

TexturePoint texturePoint() {
    TexturePoint point = TexturePoint(uv, 0.0, vec4(0.0));
#if defined HAS_MATERIAL_MAPS
    point.normalTexel = texture(normals, uv);
#endif
#if defined HAS_PARALLAX
    vec2 acrossX = dFdx(uv) * vec2(atlasSize);
    vec2 acrossY = dFdy(uv) * vec2(atlasSize);
    point.level = 0.5 * log2(max(max(dot(acrossX, acrossX), dot(acrossY, acrossY)), 1e-6));

    float strength = ramp(24.0, 12.0, length(scenePosition));
    if (point.normalTexel.a < 1.0 && strength > 0.0 && !isFoliage(materialId) &&
        min(atlasTile.z, atlasTile.w) > 0.0) {
        vec3 view = normalize(sceneEye() - scenePosition) * tangentToScene(faceNormal);
        point.uv = parallaxUv(normals, uv, point.level, atlasTile, view, strength);
        point.normalTexel = textureLod(normals, point.uv, point.level);
    }
#endif
    return point;
}

vec4 texel(sampler2D map, TexturePoint point) {
#if defined HAS_PARALLAX
    return textureLod(map, point.uv, point.level);
#else
    return texture(map, point.uv);
#endif
}

// Sheets such as plants and capes are seen from both sides.
vec3 seenFaceNormal() {
#if defined PARTICLE
    return UP;  // A particle always faces the eye, and its light must not change as that turns.
#else
    return dot(faceNormal, scenePosition - sceneEye()) > 0.0 ? -faceNormal : faceNormal;
#endif
}

#if defined HAS_MATERIAL_MAPS
void applyNormalMap(inout Surface surface, vec4 normalTexel) {
    if (normalTexel.rg == vec2(0.0) || isPlant(materialId)) return;
    vec2 slope = (normalTexel.rg * 255.0 - 127.0) / 128.0;
    vec3 mapped = normalize(tangentToScene(surface.faceNormal) *
                            vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.01))));
    // A normal that faces away from the eye would turn black.
    vec3 view = normalize(sceneEye() - scenePosition);
    surface.normal = normalize(mapped + view * saturate(0.02 - dot(mapped, view)));
    surface.occlusion *= normalTexel.b;
}
#endif

Surface texturedSurface(out float opacity) {
    TexturePoint point = texturePoint();
    vec4 color = texel(gtexture, point);

    Surface surface;
    surface.position = scenePosition;
    surface.faceNormal = seenFaceNormal();
    // A tuft of grass is lit like the ground that it grows from, not like two crossed cards.
    surface.normal = isPlant(materialId) ? UP : surface.faceNormal;
    surface.light = light;
    surface.color = color.rgb * tint.rgb;
#if defined TERRAIN
    surface.occlusion = tint.a;
    opacity = color.a;
#else
    surface.occlusion = 1.0;
    opacity = color.a * tint.a;
#endif

#if defined HAS_MATERIAL_MAPS
    // A texture with no map reads zero.
    surface.channels = texel(specular, point);
    if (surface.channels.rgb == vec3(0.0)) surface.channels = blockChannels(materialId, color.rgb);
    applyNormalMap(surface, point.normalTexel);
#else
    surface.channels = blockChannels(materialId, color.rgb);
#endif
#if defined ENTITY
    surface.color = mix(surface.color, entityColor.rgb, entityColor.a);  // The flash of being hurt
#endif
#if defined TERRAIN && defined HAS_ATMOSPHERE
    applyRain(surface, !isFoliage(materialId));
#endif
    return surface;
}

#endif
