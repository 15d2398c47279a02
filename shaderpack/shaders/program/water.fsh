// Puts water and air in front of the opaque scene, and the translucent layer in front of those.

#include "/lib/common.glsl"
#include "/lib/sky/cloud_field.glsl"
#include "/lib/water/water_shading.glsl"

in vec2 uv;
flat in vec3 eyePlace;
flat in vec3 eyeTint;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 sceneOut;

// A slow swaying of the view under water. It dies out at the screen's edges.
vec2 wobble() {
    vec2 inside = 4.0 * uv * (1.0 - uv);
    return 0.0012 * inside * sin(uv.yx * vec2(17.0, 23.0) + frameTimeCounter * vec2(1.7, 1.3));
}

void main() {
    Eye eye = Eye(eyePlace.x, eyePlace.y, eyePlace.z, eyeTint);
    float submerged = submersion(eye);

    // Whole pixels, since markers and depths cannot be filtered.
    vec2 point = submerged > 0.0 ? pixelCentre(uv + submerged * wobble()) : uv;
    vec3 ray = viewRay(point - screenJitter());
    Sight sight = Sight(point, normalize(mat3(gbufferModelViewInverse) * ray), length(ray),
                        pixelNoise(gl_FragCoord.xy));
    Backdrop backdrop = backdropAt(point);
    vec3 radiance = sceneThroughMedia(sight, backdrop, eye);

#if defined HAS_CLOUDS
    // From among the clouds, terrain is behind them. The cloud pass drew them over the sky's glow.
    if (cameraPosition.y > CLOUD_BASE && backdrop.depth > 64.0 && backdrop.depth < SKY_DEPTH) {
        vec4 sky = skyOnScreen(point, sight.direction);
        radiance = max(sky.rgb + sky.a * (radiance - skyGlow(sight.direction)), 0.0);
    }
#endif
#if defined HAS_LIGHT_SHAFTS
    radiance += keyLight() * textureLod(colortex13, point, 0.0).a * (1.0 - submerged);
#endif

    vec4 layer = textureLod(colortex0, point, 0.0);
    radiance = radiance * saturate(1.0 - layer.a) + layer.rgb;
    if (isSightImpaired()) {
        radiance = throughImpairment(
            radiance, viewDepth(textureLod(depthtex0, point, 0.0).r, point) * sight.lengthPerDepth);
    }
    sceneOut = vec4(clamp(radiance, 0.0, MAX_RADIANCE), 1.0);
#ifdef DEPTH_OF_FIELD
    // Inverse depth, so that each tap of the blur is one fetch. The hand's is negative.
    float depth = textureLod(depthtex0, point, 0.0).r;
    sceneOut.a = isHand(depth) ? -1.0 : 1.0 / viewDepth(depth, point);
#endif
}
