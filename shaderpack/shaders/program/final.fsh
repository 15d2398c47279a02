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
    Neighbourhood pixels = neighbourhood();
    vec3 color = pixels.centre.rgb;
#ifdef FXAA
    color = antialiased(pixels, FXAA_STRENGTH);
#endif
#if SHARPENING > 0
    // Under water, nothing is quite sharp.
    color = sharpened(color, pixels, percent(SHARPENING) * (1.0 - submersion(storedEye())));
#endif
    screenOut = vec4(color, 1.0);
}
