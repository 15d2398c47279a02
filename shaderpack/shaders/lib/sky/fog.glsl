// What the air does to light on its way to the eye. Near and distant terrain share one law.

#if !defined SKY_FOG_GLSL
#define SKY_FOG_GLSL

#include "/lib/light/environment.glsl"
#include "/lib/sky/sky.glsl"

// The length of air, in blocks, that sends 63% of the light of a shaft.
const float SHAFT_REACH = 40.0;

// Per block, at sea level.
float hazeExtinction() {
#if defined STUDIO
    return 0.0;
#elif defined NETHER
    return 0.01 * percent(HAZE);
#elif defined END
    return 0.007 * percent(HAZE);
#else
    #if defined HAS_DISTANT_TERRAIN
    return hazeDensity * percent(HAZE) * sqrt(max(far, 256.0) / max(renderDistance(), 256.0));
    #else
    return hazeDensity * percent(HAZE);
    #endif
#endif
}

// The share of the light that haze replaces, from `viewDistance` blocks along `direction`.
float hazeOpacity(vec3 direction, float viewDistance) {
    float opticalDepth = hazeExtinction() * viewDistance;
#if defined HAS_ATMOSPHERE
    // It thins with height, and mist lies lower still. The lower end of the way counts for more.
    float rise = direction.y * viewDistance;
    float height = cameraPosition.y - SEA_LEVEL + 0.5 * rise - 0.15 * abs(rise);
    opticalDepth *= exp(-max(height, 0.0) * (1.0 / 70.0 + mistAmount / 40.0));
#endif
    // By eye: it stays clear of what is near, which keeps its own colours.
    opticalDepth *= viewDistance / (viewDistance + 60.0);
    return 1.0 - exp(-opticalDepth);
}

// Underground there is no daylight to scatter.
float fogDaylight() {
    return min(0.01 + 6.25 * square(eyeSkyLight()), 1.0);
}

// Deep underground, sky near the horizon can only be terrain that the game has not drawn.
float skyVisibility(vec3 direction) {
    float surfaced = max(smoothstep(SEA_LEVEL - 12.0, SEA_LEVEL, cameraPosition.y),
                         smoothstep(0.2, 0.6, direction.y));
    return mix(fogDaylight(), 1.0, surfaced);
}

// Rises to 1 where the world ends, to hide its edge.
float borderOpacity(vec3 position) {
    return square(
        ramp(square(0.72), square(0.98), dot(position.xz, position.xz) / square(renderDistance())));
}

// `radiance` left a point that is seen at `uv`. The key light reaches the `lit` share of the air.
vec3 throughAir(vec3 radiance, vec3 direction, float viewDistance, vec2 uv, float lit) {
    radiance = mix(radiance, hazeColor(direction) * fogDaylight() * mix(0.55, 1.0, lit),
                   hazeOpacity(direction, viewDistance));

    float border = borderOpacity(direction * viewDistance);
    return border > 0.0
               ? mix(radiance, skyOnScreen(uv, direction).rgb * skyVisibility(direction), border)
               : radiance;
}

bool isSightImpaired() {
    return isEyeInWater > IN_WATER || blindness + darknessFactor > 0.0;
}

// Lava, powder snow, blindness and darkness, which close in on everything alike.
vec3 throughImpairment(vec3 radiance, float viewDistance) {
    if (isEyeInWater == IN_LAVA) {
        radiance = mix(vec3(1.6, 0.32, 0.03), radiance, exp(-1.5 * viewDistance));
    } else if (isEyeInWater == IN_POWDER_SNOW) {
        vec3 snow = vec3(0.85, 0.93, 1.0) * (skyAmbient() + 0.4 * keyLight() + 0.02);
        radiance = mix(snow, radiance, exp(-1.5 * viewDistance));
    }
    return radiance * mix(1.0, smoothRamp(5.0, 1.0, viewDistance), blindness) *
           mix(1.0, smoothRamp(15.0, 4.0, viewDistance), darknessFactor);
}

#endif
