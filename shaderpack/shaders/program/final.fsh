// Smooths edges and sharpens the picture.

#include "/lib/common.glsl"
#include "/lib/post/edge_filter.glsl"
#include "/lib/water/eye.glsl"

in vec2 uv;

layout(location = 0) out vec4 screenOut;

// After temporal antialiasing there is little left to do, and textures would only lose detail.
#if defined TAA
const float FXAA_STRENGTH = 0.3;
#else
const float FXAA_STRENGTH = 1.0;
#endif

vec4 picturePixel(ivec2 offset) {
    return textureLod(colortex1, uv + vec2(offset) * pixelSize, 0.0);
}

void main() {
    // Under water, nothing is quite sharp.
    float submerged = submersion(storedEye());
#ifdef FXAA
    float antialiasing = mix(FXAA_STRENGTH, 1.0, submerged);
#else
    float antialiasing = 0.0;
#endif
    screenOut = vec4(edgeFiltered(antialiasing, percent(SHARPENING) * (1.0 - submerged)), 1.0);
}
