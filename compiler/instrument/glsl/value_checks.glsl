// Goes at the top of a checked stage, after `shaderpack_explains`. Without that, a stage only finds
// out whether anything is wrong, and the compiler drops all that tells what.

// A trial: the sites from x to y misbehave and the others give a harmless value. The lowest from z
// on that goes wrong is remembered. With w, nothing is tolerated.
uniform uvec4 shaderpack_trial;
// A uniform, since compilers differ in how they fold a constant NaN.
uniform uint shaderpack_nan_bits = 0x7FC00000u;

// A function's own parameter of this name says which call it is in.
const uint shaderpack_caller = 0u;

uint shaderpack_site = 0xFFFFFFFFu;
vec3 shaderpack_operands = vec3(0.0f);
bool shaderpack_is_spoilt = false;
bool shaderpack_was_tolerated = false;
uint shaderpack_bad_channels = 0u;
// Of all that the invocation gives out. Two trials with the same sum had the same result.
uint shaderpack_sum = 0u;

uint shaderpack_channels();
uint shaderpack_half_channels();
void shaderpack_report(uvec2 at, bool is_last_stage, bool is_spoilt, bool was_tolerated,
                       uint bad_channels, uint sum, uint site, bool is_tried, vec3 operands);
void shaderpack_start();
void shaderpack_finish();

// By their bits, since a compiler may assume that isnan() is false.
bool shaderpack_is_nan(float a) { return (floatBitsToUint(a) & 0x7FFFFFFFu) > 0x7F800000u; }
bool shaderpack_is_finite(float a) { return (floatBitsToUint(a) & 0x7FFFFFFFu) < 0x7F800000u; }
float shaderpack_nan() { return uintBitsToFloat(shaderpack_nan_bits); }

bool shaderpack_is_armed(uint site) {
    return !shaderpack_explains || (site >= shaderpack_trial.x && site <= shaderpack_trial.y);
}
bool shaderpack_is_strict() { return shaderpack_explains && shaderpack_trial.w != 0u; }

bool shaderpack_fires(bool is_wrong, vec3 operands, uint site) {
    if (shaderpack_explains && is_wrong && site >= shaderpack_trial.z && site < shaderpack_site) {
        shaderpack_site = site;
        shaderpack_operands = operands;
    }
    return is_wrong && shaderpack_is_armed(site);
}

// For a fault that leaves no NaN to follow. The caller gives another value if this is true, and the
// sum then shows whether that mattered.
bool shaderpack_strays(bool is_wrong, vec3 operands, uint site) {
    bool fires = shaderpack_fires(is_wrong, operands, site);
    shaderpack_is_spoilt = shaderpack_is_spoilt || fires;
    return shaderpack_explains && fires;
}

// Gives a function the same edges on every driver: a NaN stays one, and what is undefined becomes
// one. An infinity from finite operands is a fault too, but stays, as later code may rightly drop it.
float shaderpack_result(float result, bool is_undefined, float a, float b, uint site) {
    bool is_passed_on = shaderpack_is_nan(a) || shaderpack_is_nan(b);
    float strict = is_passed_on || is_undefined ? shaderpack_nan() : result;
    if (!shaderpack_explains) return strict;
    bool is_wrong = !shaderpack_is_finite(strict) && shaderpack_is_finite(a) && shaderpack_is_finite(b);
    return shaderpack_fires(is_wrong, vec3(a, b, 0.0f), site) || !is_wrong ? strict : 1.0f;
}

float shaderpack_divide(float a, float b, uint site) {
    // Compilers differ in how they fold a constant divisor of zero.
    uint sign_bit = (floatBitsToUint(a) ^ floatBitsToUint(b)) & 0x80000000u;
    float infinity = uintBitsToFloat((shaderpack_nan_bits & 0x7F800000u) | sign_bit);
    if (!shaderpack_explains) return b != 0.0f ? a / b : abs(a) > 0.0f ? infinity : shaderpack_nan();
    return shaderpack_result(b == 0.0f ? infinity : a / b, a == 0.0f && b == 0.0f, a, b, site);
}

float shaderpack_normalizer(float square, uint site) {
    bool is_wrong = square == 0.0f;
    if (shaderpack_fires(is_wrong, vec3(0.0f), site)) return shaderpack_nan();
    return is_wrong ? 1.0f : inversesqrt(square);
}

// Every driver clamps a NaN to the lower bound, and packs rely on it.
float shaderpack_clamp(float a, float b, float c, uint site) {
    bool is_nan = shaderpack_is_nan(a);
    shaderpack_was_tolerated = shaderpack_was_tolerated || is_nan;
    if (shaderpack_strays(b > c, vec3(a, b, c), site)) return b;
    return is_nan ? (shaderpack_is_strict() ? a : min(b, c)) : min(max(a, b), c);
}

// Every driver takes edges that run downwards, too.
float shaderpack_smoothstep(float a, float b, float c, uint site) {
    shaderpack_was_tolerated = shaderpack_was_tolerated || a > b;
    float t = clamp((c - a) / (b - a), 0.0f, 1.0f);
    if (shaderpack_strays(a == b || (a > b && shaderpack_is_strict()), vec3(a, b, c), site))
        return 0.37f;
    return t * t * (3.0f - 2.0f * t);
}

int shaderpack_quotient(int a, int b, uint site) {
    return shaderpack_strays(b == 0, vec3(a, b, 0), site) ? -1 : b == 0 ? 0 : a / b;
}
uint shaderpack_quotient(uint a, uint b, uint site) {
    return shaderpack_strays(b == 0u, vec3(a, b, 0), site) ? 0xFFFFFFFFu : b == 0u ? 0u : a / b;
}
int shaderpack_remainder(int a, int b, uint site) {
    int magnitude = b == 0 ? 0 : abs(a) % abs(b);
    // Drivers differ only in the sign that they give it.
    bool is_wrong = b == 0 || ((a < 0 || b < 0) && magnitude != 0);
    if (shaderpack_strays(is_wrong, vec3(a, b, 0), site)) return b == 0 ? -1 : abs(b) - magnitude;
    return a < 0 ? -magnitude : magnitude;
}
uint shaderpack_remainder(uint a, uint b, uint site) {
    return shaderpack_strays(b == 0u, vec3(a, b, 0), site) ? 0xFFFFFFFFu : b == 0u ? 0u : a % b;
}

int shaderpack_index(int a, int size, uint site) {
    int nearest = clamp(a, 0, size - 1);
    return shaderpack_strays(a != nearest, vec3(a, size, 0), site) ? size - 1 - nearest : nearest;
}

bool shaderpack_misses(int a, int size, uint site) {
    return shaderpack_strays(a < 0 || a >= size, vec3(a, size, 0), site);
}

// A work group that starts inside an image may hang over its edge.
int shaderpack_texel(int a, int size, int overhang, uint site) {
    if (shaderpack_strays(a < 0 || a - overhang >= size, vec3(a, size, 0), site)) shaderpack_sum++;
    return a;
}

float shaderpack_unset(uint site) { return shaderpack_is_armed(site) ? shaderpack_nan() : 0.0f; }

void shaderpack_discards(uint site) {
    if (shaderpack_strays(true, vec3(0.0f), site)) shaderpack_sum++;
}

// From 2^20 on, a float moves in steps of an eighth or more.
bool shaderpack_is_coarse(float a) { return abs(a) >= 1048576.0f && shaderpack_is_finite(a); }

float shaderpack_add(float a, float b, uint site) {
    float small = abs(a) < abs(b) ? a : b;
    float large = max(abs(a), abs(b));
    bool is_lost = shaderpack_is_coarse(large) && small != 0.0f &&
                   (fract(small) != 0.0f || large > 16777216.0f);
    // Without the large part, later lines that only inherit the loss go right again.
    return shaderpack_strays(is_lost, vec3(a, b, 0.0f), site) ? small : a + b;
}
float shaderpack_subtract(float a, float b, uint site) { return shaderpack_add(a, -b, site); }

float shaderpack_phase(float a, float period, uint site) {
    bool is_lost = shaderpack_is_coarse(a / period);
    return shaderpack_strays(is_lost, vec3(a, period, 0.0f), site) ? 0.37f * period : a;
}

// What a NaN becomes as an integer is up to the GPU, and it can no longer be followed.
float shaderpack_converted(float a) {
    shaderpack_is_spoilt = shaderpack_is_spoilt || shaderpack_is_nan(a);
    return a;
}

uint shaderpack_stored(uint a) {
    shaderpack_sum = (shaderpack_sum ^ (shaderpack_sum >> 15u) ^ a) * 0x9E3779B1u;
    return a;
}
int shaderpack_stored(int a) { return int(shaderpack_stored(uint(a))); }
float shaderpack_stored(float a) {
    shaderpack_is_spoilt = shaderpack_is_spoilt || !shaderpack_is_finite(a);
    shaderpack_stored(floatBitsToUint(a));
    return a;
}

void shaderpack_emit(uint a, uint channel) {
    if ((shaderpack_channels() & channel) != 0u) shaderpack_stored(a);
}
void shaderpack_emit(int a, uint channel) { shaderpack_emit(uint(a), channel); }
void shaderpack_emit(float a, uint channel) {
    // Some drivers store the largest 16-bit float in place of a larger one, and others infinity.
    bool overflows = (shaderpack_half_channels() & channel) != 0u && abs(a) >= 65520.0f;
    if (!shaderpack_is_finite(a) || overflows) shaderpack_bad_channels |= channel;
    shaderpack_emit(floatBitsToUint(a), channel);
}
