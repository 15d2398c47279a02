// Finds how much of its surroundings nearby surfaces hide from each point, and the light that they
// send to it, as the last frame showed them. After McGuire et al. 2012, "Scalable Ambient
// Obscurance", and Ritschel et al. 2009, "Approximating Dynamic Global Illumination in Image
// Space".

#define BEFORE_TRANSLUCENTS
#include "/lib/common.glsl"
#include "/lib/core/depth.glsl"
#include "/lib/core/noise.glsl"
#include "/lib/surface/stored_surface.glsl"

in vec2 uv;

/* RENDERTARGETS: 8 */
layout(location = 0) out vec4 bounceOut;

const int TAPS = 5;
const float LARGEST_ON_SCREEN = 0.11;  // Wider taps would miss the texture cache
const float BOUNCED_SHARE = 0.75;      // The eye sees the open side of what faces into a corner
const float BRIGHTEST_BOUNCE = 1.2;    // Lamps have their own light, and would only add noise

void main() {
    bounceOut = vec4(0.0);
    vec2 point = halfSizePoint(uv);
    SurfaceTexels texels = surfaceTexels(ivec2(point * screenSize()));
    if (texels.depth == 1.0 || isHand(texels.depth) || !hasSurface(texels)) return;

    vec3 position = viewPosition(point, linearDepth(gbufferProjectionInverse, texels.depth));
    vec3 normal = mat3(gbufferModelView) * storedSurface(texels, position).normal;
    vec2 motion = previousUv(vec4(viewToScene(position), 1.0)) - point;

    // Far off, it is hills and trees rather than blocks that give the land its shape.
    float radius = 1.8 - 0.035 * position.z;
    float screenRadius =
        min(0.5 * radius * gbufferProjection[1][1] / -position.z, LARGEST_ON_SCREEN);
    float noise = pixelNoise(gl_FragCoord.xy);
    vec2 spoke = unitCircle(TAU * noise) * screenRadius * viewHeight;  // In pixels
    const vec2 TURN = vec2(-0.7374, 0.6755);                           // By the golden angle
    float shift = 0.25 + 0.75 * fract(noise * 5.0);

    for (int i = 0; i < TAPS; ++i) {
        float along = (float(i) + shift) / float(TAPS);
        vec2 tap = point + round(spoke * along * mix(0.4, 1.0, along)) * pixelSize;
        spoke = mat2(TURN, -TURN.y, TURN.x) * spoke;
        // The hand and distant terrain come out at wrong depths, but too far off to count.
        float tapDepth =
            linearDepth(gbufferProjectionInverse, textureLod(opaqueDepths, tap, 0.0).r);
        vec3 offset = viewPosition(tap, tapDepth) - position;
        float distance2 = dot(offset, offset) + 1e-4;
        // The small angle taken off keeps a flat surface from shading itself.
        float hidden = saturate(dot(offset, normal) * inversesqrt(distance2) - 0.12) *
                       saturate(1.0 - distance2 / square(2.0 * radius));
        if (hidden > 0.0 && isOnScreen(tap)) {
            vec3 radiance = textureLod(previousSmallScene, tap + motion, 0.0).rgb;
            bounceOut += hidden * vec4(BOUNCED_SHARE * min(radiance, BRIGHTEST_BOUNCE), 1.0);
        }
    }
    bounceOut *= 2.3 / float(TAPS);
    bounceOut = finiteOrZero(bounceOut / max(bounceOut.a / 0.9, 1.0));
}
