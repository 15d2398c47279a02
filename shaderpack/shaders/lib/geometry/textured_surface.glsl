// Reads the textures of the fragment being drawn.

#if !defined GEOMETRY_TEXTURED_SURFACE_GLSL
#define GEOMETRY_TEXTURED_SURFACE_GLSL

#define VARYING in
#include "/lib/geometry/surface_varyings.glsl"
#include "/lib/surface/block_materials.glsl"
#include "/lib/surface/parallax.glsl"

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

// How the position and the texture coordinates change from pixel to pixel, across and up.
struct Slopes {
    mat2x3 position;
    mat2 uv;
};

vec3 seenFaceNormal(Slopes slopes) {
#if defined HAS_VERTEX_NORMAL
    return vertexNormal;
#else
    vec3 normal = cross(slopes.position[0], slopes.position[1]);
    return normal * inversesqrt(dot(normal, normal) + 1e-30);
#endif
}

// The directions in which u and v grow, and the normal. Schüler 2006, "Normal Mapping without
// Precomputed Tangents".
mat3 tangentToScene(Slopes slopes) {
    mat2x3 axes =
        slopes.position * mat2(slopes.uv[1].y, -slopes.uv[0].y, -slopes.uv[1].x, slopes.uv[0].x);
    vec2 scales = sign(determinant(slopes.uv)) *
                  inversesqrt(vec2(dot(axes[0], axes[0]), dot(axes[1], axes[1])) + 1e-36);
    return mat3(axes[0] * scales.x, axes[1] * scales.y, seenFaceNormal(slopes));
}

// Where this fragment reads its textures.
struct TexturePoint {
    vec2 uv;
    float level;  // Of detail. Only parallax sets it, as its steps break the derivatives of `uv`.
};

TexturePoint texturePoint(Slopes slopes) {
    TexturePoint point = TexturePoint(uv, 0.0);
#if defined HAS_PARALLAX
    vec2 acrossX = slopes.uv[0] * vec2(atlasSize);
    vec2 acrossY = slopes.uv[1] * vec2(atlasSize);
    point.level = 0.5 * log2(max(max(dot(acrossX, acrossX), dot(acrossY, acrossY)), 1e-6));

    float strength = ramp(24.0, 12.0, length(scenePosition));
    if (strength > 0.0 && !isFoliage(materialId) && min(atlasTile.z, atlasTile.w) > 0.0) {
        vec3 view = normalize(sceneEye() - scenePosition) * tangentToScene(slopes);
        point.uv = parallaxUv(normals, uv, point.level, atlasTile, view, strength);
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

#if defined HAS_MATERIAL_MAPS
void applyNormalMap(inout Surface surface, vec4 normalTexel, Slopes slopes) {
    if (normalTexel.rg == vec2(0.0) || isPlant(materialId)) return;
    surface.occlusion *= normalTexel.b;
    vec2 slope = (normalTexel.rg * 255.0 - 127.0) / 128.0;
    float tilt = dot(slope, slope);
    if (tilt > 2e-4) {
        surface.normal =
            normalize(tangentToScene(slopes) * vec3(slope, sqrt(max(1.0 - tilt, 0.01))));
    }
}
#endif

// A fragment that is clearer than `cutoff` is discarded.
Surface texturedSurface(float cutoff, out float opacity) {
    Slopes slopes =
        Slopes(mat2x3(dFdx(scenePosition), dFdy(scenePosition)), mat2(dFdx(uv), dFdy(uv)));
    TexturePoint point = texturePoint(slopes);
    vec4 color = texel(gtexture, point);
    vec4 channels = vec4(0.0);
#if defined HAS_MATERIAL_MAPS
    channels = texel(specular, point);
    vec4 normalTexel = texel(normals, point);
#endif

    Surface surface;
#if defined TERRAIN
    surface.occlusion = tint.a;
    opacity = color.a;
#else
    surface.occlusion = 1.0;
    opacity = color.a * tint.a;
#endif
#if !defined SOLID
    if (opacity < cutoff) discard;
#endif

    surface.position = scenePosition;
    surface.faceNormal = seenFaceNormal(slopes);
    // A tuft of grass is lit like the ground that it grows from, not like two crossed cards.
    surface.normal = isPlant(materialId) ? UP : surface.faceNormal;
    surface.light = light;
    surface.color = color.rgb * tint.rgb;
    surface.channels = channels;
    applyBlockMaterial(surface, materialId);
#if defined HAS_MATERIAL_MAPS
    applyNormalMap(surface, normalTexel, slopes);
#endif
#if defined ENTITY
    surface.color = mix(surface.color, entityColor.rgb, entityColor.a);  // The flash of being hurt
#endif
    return surface;
}

#endif
