// Puts water and air in front of the opaque scene, and the translucent layer in front of those.

#include "/lib/common.glsl"
#include "/lib/sky/cloud_field.glsl"
#include "/lib/water/water_shading.glsl"

in vec2 uv;
in vec3 lineOfSight;
flat in vec3 eyePlace;
flat in vec3 eyeTint;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 sceneOut;

// A slow swaying of the view under water. It dies out at the screen's edges.
vec2 wobble() {
    vec2 inside = 4.0 * uv * (1.0 - uv);
    return 0.0012 * inside * sin(uv.yx * vec2(17.0, 23.0) + frameTimeCounter * vec2(1.7, 1.3));
}

// Glass or ice that is seen through the water's surface loses what the water takes and mirrors.
vec4 sunkenLayer(vec4 layer, Sight sight, WaterMarker marker, float glassDepth) {
    float fresnel = fresnelDielectric(abs(dot(marker.faceNormal, sight.direction)), WATER_INDEX);
    vec3 transmittance =
        waterTransmittance(marker.tint, (glassDepth - marker.depth) * sight.lengthPerDepth);
    return layer * vec4(transmittance, luminance(transmittance)) * (1.0 - fresnel);
}

void main() {
    Eye eye = Eye(eyePlace.x, eyePlace.y, eyePlace.z, eyeTint);
    float submerged = submersion(eye);

    // Whole pixels, since markers and depths cannot be filtered.
    vec2 point = uv;
    vec3 ray = lineOfSight;
    if (submerged > 0.0) {
        point = pixelCentre(uv + submerged * wobble());
        ray = sceneRay(point);
    }
    // Everything is fetched before the first branch, so that the pass waits for memory only once.
    vec4 layer = textureLod(translucentLayer, point, 0.0);
    vec4 storedMarker = texelFetch(waterMarkers, ivec2(point * screenSize()), 0);
    Backdrop backdrop = backdropAt(point);
    vec4 shafts = vec4(0.0, 0.0, 0.0, 1.0);
#if defined HAS_LIGHT_SHAFTS
    shafts = textureLod(lightShafts, point, 0.0);
    if (submerged > 0.0) {
        // Shafts in water have more contrast, and so more grain.
        vec2 reach = vec2(3.0, 5.0) * pixelSize;
        shafts = (shafts + textureLod(lightShafts, point + reach, 0.0) +
                  textureLod(lightShafts, point - reach, 0.0)) /
                 3.0;
    }
#endif
    Sight sight = Sight(point, normalize(ray), length(ray), min(shafts.a, 1.0),
                        mix(1.0, shafts.a, submerged));
    WaterMarker marker = unpackWaterMarker(storedMarker);

    float depth = marker.isPresent ? marker.depth : backdrop.depth;
    vec3 radiance = sceneThroughMedia(sight, backdrop, marker, eye);

#if defined HAS_CLOUDS
    // From among the clouds, terrain is behind them. The cloud pass drew them over the sky's glow.
    if (cameraPosition.y > CLOUD_BASE && backdrop.depth > 64.0 && backdrop.depth < SKY_DEPTH) {
        vec4 sky = skyOnScreen(point, sight.direction);
        radiance = max(sky.rgb + sky.a * (radiance - skyGlow(sight.direction)), 0.0);
    }
#endif
#if defined HAS_LIGHT_SHAFTS
    radiance +=
        shafts.rgb * (1.0 - exp(-depth * sight.lengthPerDepth / SHAFT_REACH)) * (1.0 - submerged);
#endif

    if (layer.a > 0.0) {
        float glassDepth = glassDepthAt(point);
        if (marker.isPresent && glassDepth > depth && submerged < 1.0) {
            layer = mix(sunkenLayer(layer, sight, marker, glassDepth), layer, submerged);
        } else if (glassDepth > 0.0) {
            depth = min(depth, glassDepth);
        }
    }
    radiance = radiance * saturate(1.0 - layer.a) + layer.rgb;
    if (isSightImpaired()) radiance = throughImpairment(radiance, depth * sight.lengthPerDepth);
    sceneOut = vec4(clamp(radiance, 0.0, MAX_RADIANCE), 1.0);
#ifdef DEPTH_OF_FIELD
    // Inverse depth, so that each tap of the blur is one fetch. The hand's is negative.
    sceneOut.a = isHand(textureLod(opaqueDepths, point, 0.0).r) ? -1.0 : 1.0 / depth;
#endif
}
