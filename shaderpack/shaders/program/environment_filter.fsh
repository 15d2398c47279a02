// Blurs the sky map for each roughness and sums it up. lib/light/environment.glsl has the layout.

#include "/lib/common.glsl"
#include "/lib/light/environment.glsl"
#include "/lib/light/environment_integrals.glsl"
#include "/lib/sky/sky.glsl"

/* RENDERTARGETS: 6 */
layout(location = 0) out vec4 valueOut;

const bool colortex5MipmapEnabled = true;

vec3 environmentRadiance(vec3 direction, float solidAngle) {
    float texelSolidAngle = 4.0 * PI / square(float(textureSize(skyCapture, 0).x));
    return textureLod(skyCapture, encodeOctahedral(direction),
                      0.5 * log2(solidAngle / texelSolidAngle))
        .rgb;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int tile = pixel.x / ENVIRONMENT_TILE_SIZE;

    if (tile < ENVIRONMENT_LEVELS) {
        vec2 inTile = vec2(pixel % ENVIRONMENT_TILE_SIZE) / float(ENVIRONMENT_TILE_SIZE - 1);
        float roughness = float(tile + 1) / float(ENVIRONMENT_LEVELS);
        valueOut = vec4(filteredEnvironment(decodeOctahedral(inTile), roughness), 1.0);
    } else if (pixel.y == KEY_ILLUMINANCE_ROW) {
        valueOut = vec4(keyIlluminance(), length(environmentMoment()) * keyPresence());
    } else if (pixel.y == SKY_SUMMARY_ROW) {
        valueOut = vec4(filteredEnvironment(UP, 1.0),
                        1.0 - fresnelDielectric(saturate(keyDirection().y), WATER_INDEX));
    } else if (pixel.y == GROUND_BOUNCE_ROW) {
        vec3 ground = skyMap(-UP).rgb;
        valueOut = vec4(ground / max(luminance(ground), 1e-6), 1.0);
    } else {
        valueOut = vec4(0.0);
    }
}
