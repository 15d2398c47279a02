// Stars go where albedo goes, so that whatever is in front of them overwrites them.

flat in vec3 starColor;

/* RENDERTARGETS: 1 */
layout(location = 0) out vec4 colorOut;

void main() {
    colorOut = vec4(starColor, 1.0);
}
