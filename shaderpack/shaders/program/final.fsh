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
#ifdef FXAA
    const float ANTIALIASING = FXAA_STRENGTH;
#else
    const float ANTIALIASING = 0.0;
#endif
    // Under water, nothing is quite sharp.
    float sharpening = percent(SHARPENING) * (1.0 - submersion(storedEye()));
    screenOut = vec4(edgeFiltered(ANTIALIASING, sharpening), 1.0);
}
