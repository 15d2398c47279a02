// Each dimension's surroundings, behind the same three functions:
//   skyGlow         the smooth part of the sky, which is also the colour of fog
//   skyDetail       what shows only to the eye: discs, stars and nebulae
//   keyIlluminance  the light from keyDirection(), on a surface that faces it

#if !defined SKY_SKY_GLSL
#define SKY_SKY_GLSL

#include "/lib/light/key_direction.glsl"

#if defined STUDIO

vec3 skyGlow(vec3 direction) {
    return studioRadiance(direction);
}

vec3 skyDetail(vec3 direction, vec3 stars) {
    return vec3(0.0);
}

vec3 keyIlluminance() {
    return vec3(0.0);
}

#elif defined NETHER
    #include "/lib/sky/nether.glsl"
#elif defined END
    #include "/lib/sky/end.glsl"
#else
    #include "/lib/sky/overworld.glsl"
#endif

// Haze is lit like the sky a little above the horizon, whichever way one looks through it.
vec3 hazeColor(vec3 direction) {
#if defined HAS_ATMOSPHERE
    direction.y = 0.1 + 0.3 * abs(direction.y);
#endif
    return skyGlow(direction);
}

#if defined HAS_CLOUDS
// The size of one of the cloud pass's texels, on the screen.
vec2 screenSkyTexel() {
    return 1.0 / (screenSkyShare * vec2(textureSize(screenSky, 0)));
}

vec4 screenSkyAt(vec2 uv) {
    return textureLod(screenSky, min(uv, 1.0 - 0.5 * screenSkyTexel()) * screenSkyShare, 0.0);
}
#endif

// The sky without its detail, from the cloud pass if there is one: radiance, and the share of the
// detail that shows through.
vec4 skyOnScreen(vec2 uv, vec3 direction) {
#if defined HAS_CLOUDS
    // Two fetches beside the point hide the small buffer's texels, and what is left of its dither.
    vec2 reach = vec2(0.4, 0.25) * screenSkyTexel();
    return 0.5 * (screenSkyAt(uv + reach) + screenSkyAt(uv - reach));
#else
    return vec4(skyGlow(direction), 1.0);
#endif
}

#endif
