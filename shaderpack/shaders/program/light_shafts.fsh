// The light that the air scatters towards the eye, at a quarter of the screen's size. It is a mean
// along the line of sight, which the water pass scales by each pixel's own distance; so its
// coarseness hardly shows at the edges of things. Alpha is the mean share of the key light that
// reaches the air or the water.

#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/light/light_volume.glsl"
#include "/lib/light/shadow.glsl"
#include "/lib/sky/fog.glsl"
#include "/lib/sky/phase.glsl"
#include "/lib/water/eye.glsl"
#include "/lib/water/marker.glsl"

in vec2 uv;

/* RENDERTARGETS: 13 */
layout(location = 0) out vec4 shaftsOut;

// What the air sends along `direction` where all of the key light reaches it.
vec3 sunlitAir(vec3 direction) {
    float cosine = dot(direction, keyDirection());
    float phase =
        mix(phaseHenyeyGreenstein(cosine, 0.68), phaseHenyeyGreenstein(cosine, 0.45), 0.7);
#if defined HAS_ATMOSPHERE
    // Shafts show best when the light is low, and from under cover.
    float dust = mix(0.135, 0.02, smoothstep(0.1, 0.6, keyDirection().y)) + 0.06 * mistAmount +
                 0.08 * ramp(0.95, 0.7, eyeSkyLight()) + 0.1 * nightAmount();
#else
    float dust = 0.15;
#endif
    return keyLight() * phase * dust * percent(HAZE) * fogDaylight();
}

#if defined HAS_VOLUMETRIC_LIGHT
const int STEPS = SHADOW_QUALITY == 3 ? 14 : 9;

// The share of the key light that reaches a point in the air or the water.
vec3 lightReaching(vec3 position, bool isInWater) {
    vec3 light = vec3(1.0);
    #if defined HAS_SHADOW_MAP
    vec3 clip = sceneToShadowClip(position);
    if (dot(clip.xy, clip.xy) < 0.95) {
        vec3 place = distortShadowClip(clip) * 0.5 + 0.5;
        light = vec3(textureLod(opaqueCasters, place, 0.0));
        #ifdef TRANSLUCENT_SHADOWS
        if (!isInWater && light.g > 0.0 && dot(position, position) < square(24.0) &&
            casterGap(place) > 0.0) {
            vec4 caster = casterAt(place);
            if (!isWaterCaster(caster)) light *= glassTransmittance(caster);
        }
        #endif
    }
    #endif
    return isInWater ? light * waveShafts(position + cameraPosition) : light;
}

// What the air at a point gives off for the light of blocks, and in the Nether of lava.
vec3 glowingAir(vec3 position) {
    vec3 glow = vec3(0.0);
    #if defined HAS_COLORED_LIGHT
    glow += 0.05 * spreadLightAt(position).rgb * percent(BLOCK_LIGHT_STRENGTH);
    #endif
    #if defined NETHER
    glow += netherSmoke(position + cameraPosition);
    #endif
    return glow * percent(HAZE);
}

// Samples are spread as the light that gets back to the eye is: ever more thinly with distance.
vec4 marchedLight(vec3 direction, float rayLength, float submerged) {
    bool isInWater = submerged > 0.0;
    float reach = mix(SHAFT_REACH, 9.0, submerged);
    float extent = 1.0 - exp(-rayLength / reach);
    float noise = pixelNoise(gl_FragCoord.xy);

    vec3 light = vec3(0.0);
    vec3 nearLight = vec3(0.0);
    vec3 glow = vec3(0.0);
    for (int i = 0; i < STEPS; ++i) {
        // They crowd nearer still, where beams are large on screen, and count for less there.
        float share = (float(i) + noise) / float(STEPS);
        float weight = (0.4 + 1.2 * share) / (float(STEPS) + 1.2 * (noise - 0.5));
        float left = 1.0 - 0.99 * extent * share * (0.4 + 0.6 * share);
        vec3 position = sceneEye() - direction * reach * log(left);
        vec3 reaching = weight * lightReaching(position, isInWater);
        light += reaching;
        nearLight += reaching * pow5(left);
        glow += weight * glowingAir(position);
    }
    // Indoors the air close by is dusty, so a window's beam shows from any side.
    float dust = 0.9 * ramp(0.88, 0.7, eyeSkyLight()) * fogDaylight() * percent(HAZE);
    vec3 sunlit = sunlitAir(direction) * light + keyLight() * ISOTROPIC_PHASE * dust * nearLight;
    #if defined HAS_CLOUD_SHADOWS
    sunlit *= cloudShadow(direction * min(0.5 * rayLength, reach));
    #endif
    return vec4(sunlit + glow, luminance(light));
}
#else
// Without a march, a blur of the open sky towards the sun or moon: Mitchell 2007, "Volumetric Light
// Scattering as a Post-Process". Only depth says where the sky is, so bright walls make none.
float openSkyTowardsLight() {
    const int TAPS = 14;
    vec3 light = mat3(gbufferModelView) * keyDirection();
    // Once the light is far off screen, nothing says what is in its way.
    float inView = smoothstep(0.35, 0.7, -light.z);
    if (inView <= 0.0) return 0.0;

    vec2 lightUv = viewToScreen(light * 100.0).xy;
    float noise = pixelNoise(gl_FragCoord.xy);
    float open = 0.0;
    for (int i = 0; i < TAPS; ++i) {
        vec2 point = mix(uv, lightUv, (float(i) + noise) / float(TAPS));
        if (opaqueDepth(point) < SKY_DEPTH) continue;
    #if defined HAS_CLOUDS
        open += screenSkyAt(point).a;
    #else
        open += 1.0;
    #endif
    }
    return inView * open / float(TAPS);
}
#endif

void main() {
    vec3 direction = sceneDirection(uv);
#if defined HAS_VOLUMETRIC_LIGHT
    // What is near has little air before it, so the texel serves the farthest of its pixels.
    float depth = 0.0;
    for (int i = 0; i < 4; ++i)
        depth = max(depth, opaqueDepth(uv + 2.5 * squareCorner(i) * pixelSize));
    WaterMarker marker = waterMarkerAt(uv);
    if (marker.isPresent) depth = min(depth, marker.depth);
    shaftsOut = marchedLight(direction, depth * length(viewRay(uv)), submersion(storedEye()));
#else
    shaftsOut = vec4(sunlitAir(direction) * openSkyTowardsLight(), 1.0);
#endif
}
