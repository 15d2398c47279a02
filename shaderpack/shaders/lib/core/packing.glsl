// Fits values into fewer channels.

#if !defined CORE_PACKING_GLSL
#define CORE_PACKING_GLSL

// A unit vector as a point of the unit square, with straight up at its middle. Cigolle et al. 2014,
// "A Survey of Efficient Representations for Independent Unit Vectors".
vec2 encodeOctahedral(vec3 direction) {
    vec2 p = direction.xz / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    if (direction.y < 0.0) p = (1.0 - abs(p.yx)) * (step(0.0, p) * 2.0 - 1.0);
    return p * 0.5 + 0.5;
}

// The point of the octahedron, before it is pushed out to the sphere.
vec3 octahedronPoint(vec2 encoded) {
    vec2 p = encoded * 2.0 - 1.0;
    float y = 1.0 - abs(p.x) - abs(p.y);
    p += min(y, 0.0) * (step(0.0, p) * 2.0 - 1.0);
    return vec3(p.x, y, p.y);
}

vec3 decodeOctahedral(vec2 encoded) {
    return normalize(octahedronPoint(encoded));
}

// A direction as a whole number below 169. The axes and the diagonals between them are exact.
float coarseDirectionCode(vec3 direction) {
    return dot(round(encodeOctahedral(direction) * 12.0), vec2(13.0, 1.0));
}

vec3 coarseDirection(float code) {
    float row = floor((code + 0.5) / 13.0);
    return decodeOctahedral(vec2(row, code - 13.0 * row) / 12.0);
}

// A colour in one 16-bit channel, as 5, 6 and 5 bits.
const vec3 COLOR_STEPS = vec3(31.0, 63.0, 31.0);
const vec3 COLOR_PLACES = vec3(2048.0, 32.0, 1.0);

float packColor(vec3 color) {
    return dot(round(saturate(color) * COLOR_STEPS), COLOR_PLACES) / 65535.0;
}

vec3 unpackColor(float channel) {
    return mod(floor(round(channel * 65535.0) / COLOR_PLACES), COLOR_STEPS + 1.0) / COLOR_STEPS;
}

#endif
