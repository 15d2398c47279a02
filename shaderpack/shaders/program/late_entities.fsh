// Adds the late entities to the opaque scene, and leaves their depth in its alpha. The water pass
// has no texture units to spare for reading them itself.

#include "/lib/common.glsl"

/* RENDERTARGETS: 9 */
layout(location = 0) out vec4 opaqueOut;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 entities = texelFetch(lateEntityColors, pixel, 0);
    opaqueOut = vec4(texelFetch(opaqueScene, pixel, 0).rgb * (1.0 - entities.a) + entities.rgb,
                     texelFetch(lateEntityNearness, pixel, 0).r);
}
