// Linked beside each counting stage. `CountsHeader` has the same layout. After it come a sum for
// each counter, the most of each counter in each tile, and the heat of each cell.
layout(std430, binding = 13) buffer shaderpack_Counts {
    uint shaderpack_all_counters;
    uint shaderpack_tiles;
    uvec2 shaderpack_area;
    uvec2 shaderpack_cells;
    uint shaderpack_cell_side;
    uint shaderpack_invocations[5];
    uint shaderpack_counts[];
};

// Of each so many warps one is counted, and has a tile to itself.
uint shaderpack_tile_of(uint warp, uint warps) {
    uint stride = (warps - 1u) / shaderpack_tiles + 1u;
    uint tile = warp / stride;
    bool is_chosen = warp % stride == (tile * 0x9E3779B1u >> 12u) % stride;
    return is_chosen ? tile % shaderpack_tiles : 0xFFFFFFFFu;
}

// A GPU runs about 8 by 4 pixels in step.
uint shaderpack_tile_at(uvec2 pixel) {
    uvec2 warps = (shaderpack_area + uvec2(7u, 3u)) / uvec2(8u, 4u);
    return shaderpack_tile_of(pixel.y / 4u * warps.x + pixel.x / 8u, warps.x * warps.y);
}

void shaderpack_add_invocation(uint stage) { atomicAdd(shaderpack_invocations[stage], 1u); }

void shaderpack_add_runs(uint counter, uint tile, uint runs, bool is_last_stage) {
    if (runs == 0u) return;
    atomicAdd(shaderpack_counts[counter], runs);
    if (is_last_stage) atomicMax(shaderpack_counts[(tile + 1u) * shaderpack_all_counters + counter], runs);
}

void shaderpack_add_heat(uvec2 pixel, float picoseconds) {
    uvec2 cell = pixel / shaderpack_cell_side;
    if (any(greaterThanEqual(cell, shaderpack_cells))) return;
    uint first = (shaderpack_tiles + 1u) * shaderpack_all_counters;
    atomicAdd(shaderpack_counts[first + cell.y * shaderpack_cells.x + cell.x], uint(min(picoseconds, 1e7f)));
}
