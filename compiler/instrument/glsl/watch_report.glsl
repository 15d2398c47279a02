// Linked beside a stage that has watched expressions, after `shaderpack_is_fragment`. `WatchHeader`
// has the same layout.
layout(std430, binding = 13) buffer shaderpack_Watch {
    uvec2 shaderpack_pixel;
    uvec2 shaderpack_picture_size;  // Zero to record one pixel.
    // Outside fragment stages, one run finds the nearest invocation and the next records it.
    uint shaderpack_nearest;
    uint shaderpack_is_searching;
    uint shaderpack_words;
    uint shaderpack_invocations;
    uvec4 shaderpack_data[];
};

uint shaderpack_invocation = 0u;
bool shaderpack_has_value = false;
uvec4 shaderpack_last_value = uvec4(0u);

uint shaderpack_name_of(uvec2 at) { return (at.x + at.y * 1031u) & 0xFFFFFu; }

void shaderpack_append(uint what, uvec4 value) {
    if (shaderpack_invocation == 0u) shaderpack_invocation = atomicAdd(shaderpack_invocations, 1u) + 1u;
    uint word = atomicAdd(shaderpack_words, 2u);
    if (word + 1u >= uint(shaderpack_data.length())) return;
    shaderpack_data[word] = uvec4(shaderpack_invocation, what, 0u, 0u);
    shaderpack_data[word + 1u] = value;
}

void shaderpack_record(uvec2 at, uint what, uvec4 value) {
    shaderpack_has_value = true;
    shaderpack_last_value = value;
    if (shaderpack_picture_size.x != 0u) shaderpack_invocations = what;
    if (shaderpack_picture_size.x != 0u || shaderpack_is_searching != 0u) return;
    if (shaderpack_is_fragment ? at == shaderpack_pixel
                               : shaderpack_name_of(at) == (shaderpack_nearest & 0xFFFFFu))
        shaderpack_append(what, value);
}

// `away` is in pixels. A record of nothing says that the invocation is the one, and was not discarded.
void shaderpack_leave(uvec2 at, float away) {
    if (!shaderpack_has_value) return;
    if (shaderpack_picture_size.x != 0u) {
        if (all(lessThan(at, shaderpack_picture_size)))
            shaderpack_data[at.y * shaderpack_picture_size.x + at.x] = shaderpack_last_value;
        return;
    }
    uint rank = (uint(away < 4095.0f ? away : 4095.0f) << 20u) | shaderpack_name_of(at);
    if (shaderpack_is_searching != 0u) {
        atomicMin(shaderpack_nearest, rank);
    } else if (shaderpack_invocation != 0u && (shaderpack_is_fragment || rank == shaderpack_nearest)) {
        shaderpack_append(0u, uvec4(0u));
    }
}
