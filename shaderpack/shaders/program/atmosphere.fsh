// Tabulates the clear sky and the shadows of clouds, so that each takes one fetch to read.

#include "/lib/common.glsl"
#include "/lib/sky/atmosphere.glsl"
#include "/lib/sky/cloud_shadow.glsl"

/* RENDERTARGETS: 4 */
layout(location = 0) out vec4 radianceOut;

// A real sky is darker beside sunlit ground than anyone remembers it.
const float SKY_GAIN = 1.9;

vec3 nightSky(float height) {
    const vec3 ZENITH = vec3(0.0012, 0.0028, 0.0095);
    const vec3 HORIZON = vec3(0.005, 0.011, 0.026);
    float moonlight = moonIlluminance().g / FULL_MOON_ILLUMINANCE.g;
    return mix(ZENITH, HORIZON, pow5(1.0 - height)) * (0.5 + 0.5 * moonlight);
}

vec3 clearSky(vec3 direction, vec3 sun) {
    // By day the horizon is bright enough without the gain, and would wash out to white.
    const vec3 HORIZON_TRIM = vec3(0.66, 0.68, 0.8);
    float trim = exp(-7.0 * direction.y) * smoothstep(0.1, 0.4, sun.y);
    // By eye: a low sun gilds its side of the sky, where scattering alone would leave it mauve.
    const vec3 GOLD = vec3(1.5, 0.95, 0.42);
    float gilding = smoothRamp(0.4, 0.08, sun.y) * smoothstep(-0.2, -0.02, sun.y) *
                    square(0.5 + 0.5 * dot(direction, sun)) * exp(-2.2 * direction.y);
    return SKY_GAIN * mix(vec3(1.0), HORIZON_TRIM, trim) * mix(vec3(1.0), GOLD, gilding) *
               scatteredSunlight(direction, sun) +
           nightSky(direction.y);
}

// Cloud takes the sky's colour, and leaves it darkest at the horizon: Moon and Spencer 1942,
// "Illumination from a Non-Uniform Sky".
vec3 overcastSky(vec3 clear, vec3 direction, vec3 sun) {
    const vec3 GREY = vec3(0.8, 0.98, 1.26);
    float zenith = luminance(clearSky(UP, sun));
    return GREY * mix(0.8, 0.3, storminess) *
           mix(zenith * (1.0 + 2.0 * direction.y), luminance(clear), 0.04);
}

void main() {
    vec3 direction = atmosphereTableDirection((gl_FragCoord.xy - 0.5) / (SKY_TABLE_SIZE - 1.0));
    vec3 sun = vec3(length(sunDirection.xz), sunDirection.y, 0.0);

    vec3 radiance = clearSky(direction, sun);
    if (rainStrength > 0.0) {
        radiance = mix(radiance, overcastSky(radiance, direction, sun), rainStrength);
    }
    radianceOut = vec4(radiance, 1.0);
#if defined HAS_CLOUD_SHADOWS
    radianceOut.a = tabulatedCloudShadow(gl_FragCoord.xy / SKY_TABLE_SIZE);
#endif
}
