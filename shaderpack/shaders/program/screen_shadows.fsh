// Finds the shadow on each opaque pixel for the lighting pass. As one shader the two are much
// slower than apart.

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/light/screen_occlusion.glsl"
#include "/lib/light/shadow.glsl"
#include "/lib/surface/stored_surface.glsl"

in vec2 uv;
in vec3 lineOfSight;

/* RENDERTARGETS: 9 */
layout(location = 0) out vec4 shadowOut;

void main() {
    SurfaceTexels texels = surfaceTexels(ivec2(gl_FragCoord.xy));
    float depth = viewDepth(texels.depth, uv);
    Surface surface = storedSurface(texels, sceneEye() + lineOfSight * depth);

    shadowOut = vec4(0.0);
    if (!hasSurface(texels)) return;

    float noise = pixelNoise(gl_FragCoord.xy);
    Shadow shadow = shadowOn(surface, noise);
#if SHADOW_QUALITY > 0 || defined HAS_DISTANT_TERRAIN
    float mapped = mappedShare(surface.position);
    if (mapped < 1.0 && shadow.transmittance.g > 0.0) {
        vec3 lifted =
            sceneToView(surface.position + surface.faceNormal * 3.0 * depth * pixelAngle());
        float visibility =
            distantVisibility(lifted, mat3(gbufferModelView) * keyDirection(), noise);
        shadow.transmittance *= mix(visibility, 1.0, mapped);
    }
#endif
    shadowOut = vec4(shadow.transmittance, shadow.thickness);
}
