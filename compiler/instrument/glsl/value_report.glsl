// Linked beside each checked stage, after `shaderpack_explains`. Being a shader of its own, it adds
// no keywords to the pack's. `TrialTally` has the same layout.
layout(std430, binding = 14) buffer shaderpack_Tally {
    uvec2 shaderpack_size;
    uint shaderpack_kept_channels;
    uint shaderpack_wanted_pixel;
    vec4 shaderpack_wanted_operands;
    uint shaderpack_narrow_channels;
    uint shaderpack_spoilt;
    uint shaderpack_tolerated;
    uint shaderpack_spoilt_channels;
    uint shaderpack_total;
    int shaderpack_total_level;
    uint shaderpack_lowest_site;
    uint shaderpack_first_pixel;
    uint shaderpack_marks[];
};

uint shaderpack_channels() { return shaderpack_kept_channels; }
uint shaderpack_half_channels() { return shaderpack_narrow_channels; }

void shaderpack_report(uvec2 at, bool is_last_stage, bool is_spoilt, bool was_tolerated,
                       uint bad_channels, uint sum, float level, uint site, vec3 operands) {
    bool is_bad = is_spoilt || bad_channels != 0u;
    if (is_bad) atomicAdd(shaderpack_spoilt, 1u);
    if (was_tolerated) atomicAdd(shaderpack_tolerated, 1u);
    if (!shaderpack_explains) return;

    bool has_pixel = is_last_stage && all(lessThan(at, shaderpack_size));
    uint pixel = has_pixel ? (shaderpack_size.y - 1u - at.y) * shaderpack_size.x + at.x
                           : 0x80000000u + at.y * 0x8000u + at.x;
    uint mixed = (sum ^ (sum >> 15u) ^ pixel) * 0x85EBCA6Bu;
    atomicAdd(shaderpack_total, mixed ^ (mixed >> 13u));
    atomicAdd(shaderpack_total_level, int(level * 64.0f));
    if (is_bad) atomicOr(shaderpack_spoilt_channels, bad_channels);
    if (is_bad && has_pixel) atomicOr(shaderpack_marks[pixel / 32u], 1u << (pixel % 32u));
    // An earlier stage cannot tell whether its fault will reach a pixel.
    if (site == 0xFFFFFFFFu || (is_last_stage && !is_bad)) return;
    atomicMin(shaderpack_lowest_site, site);
    if (site == 0u) atomicMin(shaderpack_first_pixel, pixel);
    if (site == 0u && pixel == shaderpack_wanted_pixel) shaderpack_wanted_operands = vec4(operands, 0.0f);
}
