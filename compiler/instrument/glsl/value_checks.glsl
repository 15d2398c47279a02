// Goes at the top of a checked stage, after `shaderpack_explains`. Without that, a stage only finds
// out whether anything is wrong. The checks themselves are in check_templates.glsl.

// A trial: the y sites from x on misbehave, and the others give a harmless value. The lowest from z
// on that goes wrong is remembered, and the operands of z itself. w is a `Suspicion`.
uniform uvec4 shaderpack_trial;
// Uniforms, since compilers differ in how they fold a constant NaN or infinity.
uniform uint shaderpack_nan = 0x7FC00000u;
uniform uint shaderpack_infinity = 0x7F800000u;

// A function's own parameter of this name says which call it is in.
const uint shaderpack_caller = 0u;

uint shaderpack_site = 0xFFFFFFFFu;  // Counted from the trial's z.
vec4 shaderpack_a = vec4(0.0f);
vec4 shaderpack_b = vec4(0.0f);
vec4 shaderpack_c = vec4(0.0f);
bvec4 shaderpack_wrong = bvec4(false);  // Which components of those operands.
uint shaderpack_column = 0u;  // Of the pixel, or its like in other stages.
uint shaderpack_is_spoilt = 0u;
uint shaderpack_was_tolerated = 0u;
uint shaderpack_bad_channels = 0u;
// Of all that the invocation gives out. Two trials with the same sum had the same result.
uint shaderpack_sum = 0u;
// The same in stops of light, to tell how far apart two results are.
float shaderpack_level = 0.0f;

uint shaderpack_channels();
uint shaderpack_half_channels();
void shaderpack_report(uvec2 at, bool is_last_stage, bool is_spoilt, bool was_tolerated,
                       uint bad_channels, uint sum, float level, uint site, vec3 operands);
void shaderpack_start();
void shaderpack_finish();

void shaderpack_send(uvec2 at, bool is_last_stage) {
    int lane = shaderpack_wrong.x ? 0 : shaderpack_wrong.y ? 1 : shaderpack_wrong.z ? 2 : 3;
    shaderpack_report(at, is_last_stage, shaderpack_is_spoilt != 0u, shaderpack_was_tolerated != 0u,
                      shaderpack_bad_channels, shaderpack_sum, shaderpack_level, shaderpack_site,
                      vec3(shaderpack_a[lane], shaderpack_b[lane], shaderpack_c[lane]));
}

float shaderpack_unset(uint site) {
    bool is_armed = !shaderpack_explains || site - shaderpack_trial.x < shaderpack_trial.y;
    return uintBitsToFloat(shaderpack_nan * uint(is_armed));
}

// By its bits, since a compiler may assume that isnan() is false.
bool shaderpack_is_finite(float a) { return floatBitsToUint(abs(a)) < 0x7F800000u; }

void shaderpack_count(uint bits, float number) {
    if (!shaderpack_explains) return;
    shaderpack_sum = (shaderpack_sum ^ (shaderpack_sum >> 15u) ^ bits) * 0x9E3779B1u;
    if (shaderpack_is_finite(number)) shaderpack_level += log2(abs(number) + 0.03f);
}

void shaderpack_store(uint a) { shaderpack_count(a, float(a)); }
void shaderpack_store(int a) { shaderpack_count(uint(a), float(a)); }
void shaderpack_store(float a) {
    shaderpack_is_spoilt |= uint(!shaderpack_is_finite(a));
    shaderpack_count(floatBitsToUint(a), a);
}

void shaderpack_emit(uint a, uint channel) {
    shaderpack_store(a * uint((shaderpack_channels() & channel) != 0u));
}
void shaderpack_emit(int a, uint channel) { shaderpack_emit(uint(a), channel); }
void shaderpack_emit(float a, uint channel) {
    a = mix(a, 0.0f, (shaderpack_channels() & channel) == 0u);
    // Some drivers store the largest 16-bit float in place of a larger one, and others infinity.
    uint limit = (shaderpack_half_channels() & channel) != 0u ? 0x477FF000u : 0x7F800000u;
    shaderpack_bad_channels |= channel * uint(floatBitsToUint(abs(a)) >= limit);
    shaderpack_count(floatBitsToUint(a), a);
}
