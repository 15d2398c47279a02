// Goes at the top of a counting stage, after `shaderpack_counters`, the number that it has.
uint shaderpack_choose_tile();
void shaderpack_finish();
uint shaderpack_tile_of(uint warp, uint warps);
uint shaderpack_tile_at(uvec2 pixel);
void shaderpack_add_invocation(uint stage);
void shaderpack_add_runs(uint counter, uint tile, uint runs, bool is_last_stage);
void shaderpack_add_heat(uvec2 pixel, float picoseconds);

// A function's own parameter of this name says where the counters of its call begin.
const uint shaderpack_at = 1u;

uint shaderpack_runs[shaderpack_counters];
float shaderpack_picoseconds = 0.0f;

uint shaderpack_begin() {
    uint tile = shaderpack_choose_tile();
    if (tile != 0xFFFFFFFFu) {
        for (uint counter = 0u; counter < shaderpack_counters; ++counter)
            shaderpack_runs[counter] = uint(counter == 0u);
    }
    return tile;
}

// It comes before the pack's globals, whose initial values can call its functions.
uint shaderpack_tile = shaderpack_begin();

// Once calls are inlined the counter is a constant. One past the end stands for dead code.
void shaderpack_count(uint counter, float picoseconds) {
    shaderpack_runs[min(counter, shaderpack_counters - 1u)] += uint(counter < shaderpack_counters);
    shaderpack_picoseconds += picoseconds * float(counter < shaderpack_counters);
}

void shaderpack_send(uint stage, uint first_counter, bool is_last_stage) {
    shaderpack_add_invocation(stage);
    if (shaderpack_tile == 0xFFFFFFFFu) return;
    for (uint counter = 0u; counter < shaderpack_counters; ++counter)
        shaderpack_add_runs(first_counter + counter, shaderpack_tile, shaderpack_runs[counter], is_last_stage);
}
