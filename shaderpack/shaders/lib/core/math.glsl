// Small functions with no knowledge of the game.

const float PI = 3.14159265;
const float TAU = 2.0 * PI;
const float GOLDEN_RATIO = 1.61803399;
const vec3 UP = vec3(0.0, 1.0, 0.0);

// A ceiling for radiance, far enough below the largest half float that sums stay finite.
const float MAX_RADIANCE = 1000.0;

#define saturate(x) clamp(x, 0.0, 1.0)

float square(float x) {
    return x * x;
}

float pow5(float x) {
    return square(square(x)) * x;
}

float maxOf(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float sumOf(vec4 v) {
    return dot(v, vec4(1.0));
}

// Options are whole percentages, which read better on a slider.
float percent(int value) {
    return float(value) * 0.01;
}

// 0 at `from` and 1 at `to`, whichever is larger.
float ramp(float from, float to, float x) {
    return saturate((x - from) / (to - from));
}

// Like smoothstep, which is undefined when its edges are in falling order.
float smoothRamp(float from, float to, float x) {
    return smoothstep(0.0, 1.0, (x - from) / (to - from));
}

vec2 unitCircle(float angle) {
    return vec2(cos(angle), sin(angle));
}

// Corner `index`, from 0 to 3, of the square from -1 to 1.
vec2 squareCorner(int index) {
    return vec2(index & 1, (index >> 1) & 1) * 2.0 - 1.0;
}

// A rotation whose third column is the unit vector `n`.
// Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
mat3 basisAround(vec3 n) {
    float s = n.z < 0.0 ? -1.0 : 1.0;
    float a = -1.0 / (s + n.z);
    float b = n.x * n.y * a;
    return mat3(1.0 + s * n.x * n.x * a, s * b, -s * n.x, b, s + n.y * n.y * a, -n.y, n);
}

// Point `index` of `count` that cover the unit disc evenly, turned by `turn` of a circle.
// Vogel 1979, "A Better Way to Construct the Sunflower Head".
vec2 discPoint(int index, int count, float turn) {
    float radius = sqrt((float(index) + 0.5) / float(count));
    return radius * unitCircle(TAU * (float(index) * GOLDEN_RATIO + turn));
}

// The mean of exp(-x t) for t from 0 to 1.
float meanOfDecay(float x) {
    return abs(x) < 1e-3 ? 1.0 : (1.0 - exp(-x)) / x;
}

// Rec. 709 primaries.
float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// IEC 61966-2-1, as a polynomial that is within 0.004 of it and exact at both ends.
vec3 srgbToLinear(vec3 color) {
    return color * (0.04 + color * (0.575 + color * (0.47 - 0.085 * color)));
}

// The inverse, within 0.01.
vec3 linearToSrgb(vec3 color) {
    vec3 root = color * inversesqrt(color + 0.0035);
    return root * (1.157 - 0.1555 * root);
}

// For whatever is kept between frames, where one NaN would stay for good.
vec4 finiteOrZero(vec4 value) {
    return any(isnan(value)) || any(isinf(value)) ? vec4(0.0) : value;
}
