// Brightness as the eye weighs it (Rec. 709).
float luma(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// 0 gives grey and 1 the colour unchanged.
vec3 with_saturation(vec3 color, float saturation) {
    return mix(vec3(luma(color)), color, saturation);
}
