// What a pack's unit tests can call. The runner adds each call's line as its first argument, and
// reads back the first assertion that failed.

// The number of assertions that ran; then the line, kind and component count of the failed one.
vec4 shaderpack_verdict = vec4(0.0);
vec4 shaderpack_values[3] = vec4[3](vec4(0.0), vec4(0.0), vec4(0.0));

void shaderpack_record(bool holds, int line, int kind, int count, vec4 a, vec4 b, vec4 c) {
    shaderpack_verdict.x += 1.0;
    if (holds || shaderpack_verdict.y != 0.0) return;
    shaderpack_verdict.yzw = vec3(line, kind, count);
    shaderpack_values = vec4[3](a, b, c);
}

// By their bits, since a driver may assume that there are no NaNs to compare.
bool shaderpack_finite(vec4 value) {
    return all(lessThan(floatBitsToUint(value) << 1u, uvec4(0xFF000000u)));
}

void shaderpack_near(int line, int count, vec4 a, vec4 b, float within) {
    bool close = all(lessThanEqual(abs(a - b), vec4(within)));
    shaderpack_record(close && shaderpack_finite(a) && shaderpack_finite(b), line, 1, count, a, b,
                      vec4(within));
}

void assert_true(int line, bool condition) {
    shaderpack_record(condition, line, 0, 1, vec4(0.0), vec4(0.0), vec4(0.0));
}

void assert_near(int line, float a, float b, float within) {
    shaderpack_near(line, 1, vec4(a), vec4(b), within);
}
void assert_near(int line, vec2 a, vec2 b, float within) {
    shaderpack_near(line, 2, a.xyyy, b.xyyy, within);
}
void assert_near(int line, vec3 a, vec3 b, float within) {
    shaderpack_near(line, 3, a.xyzz, b.xyzz, within);
}
void assert_near(int line, vec4 a, vec4 b, float within) {
    shaderpack_near(line, 4, a, b, within);
}

// A float would round a large integer, so it is stored as its high and its low 16 bits.
vec4 shaderpack_halves(int n) { return vec4(n >> 16, n & 0xFFFF, 0.0, 0.0); }
vec4 shaderpack_halves(uint n) { return vec4(n >> 16u, n & 0xFFFFu, 0.0, 0.0); }

void assert_equal(int line, int a, int b) {
    shaderpack_record(a == b, line, 2, 1, shaderpack_halves(a), shaderpack_halves(b), vec4(0.0));
}
void assert_equal(int line, uint a, uint b) {
    shaderpack_record(a == b, line, 2, 1, shaderpack_halves(a), shaderpack_halves(b), vec4(0.0));
}

void assert_less(int line, float a, float b) {
    shaderpack_record(a < b && shaderpack_finite(vec4(a, b, a, b)), line, 3, 1, vec4(a), vec4(b),
                      vec4(0.0));
}

void assert_between(int line, float a, float low, float high) {
    shaderpack_record(a >= low && a <= high && shaderpack_finite(vec4(a)), line, 4, 1, vec4(a),
                      vec4(low), vec4(high));
}

void shaderpack_assert_finite(int line, int count, vec4 a) {
    shaderpack_record(shaderpack_finite(a), line, 5, count, a, a, a);
}
void assert_finite(int line, float a) { shaderpack_assert_finite(line, 1, vec4(a)); }
void assert_finite(int line, vec2 a) { shaderpack_assert_finite(line, 2, a.xyyy); }
void assert_finite(int line, vec3 a) { shaderpack_assert_finite(line, 3, a.xyzz); }
void assert_finite(int line, vec4 a) { shaderpack_assert_finite(line, 4, a); }
