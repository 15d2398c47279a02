// Smooths edges and sharpens the picture.

#include "/lib/common.glsl"
#include "/lib/post/edge_filter.glsl"

in vec2 uv;
flat in float antialiasing;
flat in float sharpening;

layout(location = 0) out vec4 screenOut;

vec4 picturePixel(ivec2 offset) {
    return textureLod(tonedPicture, uv + vec2(offset) * pixelSize, 0.0);
}

void main() {
    screenOut = vec4(edgeFiltered(antialiasing, sharpening), 1.0);
}
