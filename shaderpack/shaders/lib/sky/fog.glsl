// What the air does to light on its way to the eye. Near and distant terrain share one law.

#if !defined SKY_FOG_GLSL
#define SKY_FOG_GLSL

#include "/lib/light/environment.glsl"
#include "/lib/sky/sky.glsl"

// Per block, at sea level.
float hazeExtinction() {
#if defined STUDIO
    return 0.0;
#elif defined NETHER
    return 0.008 * percent(HAZE);
#elif defined END
    return 0.004 * percent(HAZE);
#else
    // Mist gathers while the sun is low, and most of all in the morning, when it is in the east.
    float mist =
        smoothRamp(0.35, 0.0, abs(sunDirection.y)) * (sunDirection.x > 0.0 ? 0.0016 : 0.0006);
    float haze = 0.0007 + mist + 0.004 * rainStrength;
    // Distant Horizons is there to be seen.
    return haze * percent(HAZE) * min(1.0, sqrt(256.0 / renderDistance()));
#endif
}

// The share of the light from `position` that haze replaces.
float hazeOpacity(vec3 position) {
    float opticalDepth = hazeExtinction() * length(position);
#if defined HAS_ATMOSPHERE
    // The exact integral through haze that thins exponentially with height.
    const float SCALE_HEIGHT = 70.0;
    vec2 heights = max(vec2(0.0, position.y) + cameraPosition.y - SEA_LEVEL, 0.0) / SCALE_HEIGHT;
    opticalDepth *= exp(-min(heights.x, heights.y)) * meanOfDecay(abs(heights.y - heights.x));
#endif
    return 1.0 - exp(-opticalDepth);
}

// Underground there is no daylight to scatter.
float fogDaylight() {
    return mix(0.01, 1.0, smoothstep(0.0, 0.4, eyeSkyLight()));
}

// Deep underground, sky near the horizon can only be terrain that the game has not drawn.
float skyVisibility(vec3 direction) {
    float surfaced = max(smoothstep(SEA_LEVEL - 12.0, SEA_LEVEL, cameraPosition.y),
                         smoothstep(0.2, 0.6, direction.y));
    return mix(fogDaylight(), 1.0, surfaced);
}

// Rises to 1 where the world ends, to hide its edge.
float borderOpacity(vec3 position) {
    return square(ramp(0.72, 0.98, length(position.xz) / renderDistance()));
}

// `radiance` left `position`, which is seen at `uv`.
vec3 throughAir(vec3 radiance, vec3 position, vec2 uv) {
    vec3 direction = normalize(position);
    // Haze is lit like the sky just above the horizon, whichever way one looks through it.
    vec3 haze = skyGlow(normalize(vec3(direction.x, 0.06 + 0.3 * abs(direction.y), direction.z)));
    radiance = mix(radiance, haze * fogDaylight(), hazeOpacity(position));

    float border = borderOpacity(position);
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
