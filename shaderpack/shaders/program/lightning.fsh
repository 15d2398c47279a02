// Lightning and the dragon's death rays, which have a colour and no texture.

#include "/lib/common.glsl"

in vec4 tint;

/* RENDERTARGETS: 0 */
layout(location = 0) out vec4 layerOut;

void main() {
    layerOut = vec4(40.0 * srgbToLinear(tint.rgb), tint.a);
}
