#pragma once

#include <functional>

#include "renderer/mesh/terrain_vertex.h"
#include "renderer/scene/block_looks.h"

namespace shaderpack {

/// What a pack can change about the terrain's vertices.
struct MeshOptions {
    /// The block.properties ID of a block, or -1.
    std::function<int(const BlockState&)> block_id = [](const BlockState&) { return -1; };
    /// Where the pack moves a block to another layer.
    std::function<std::optional<BlockLayer>(const BlockState&)> layer = [](const BlockState&) {
        return std::nullopt;
    };
    bool separate_ao = false;
    bool old_lighting = false;
    bool voxelizes_light_blocks = false;
    float ambient_occlusion = 1;
    float least_light = 0;  ///< Iris 1.8 raises light coordinates to 8.
};

/// The side of a block as 8x8 squares, a bit each. On an upright side, each byte is one height.
using SideMask = std::uint64_t;
inline constexpr SideMask whole_side = ~SideMask{0};

/// A quad with everything that does not depend on where its block stands.
struct BakedQuad {
    enum class Lighting : std::uint8_t {
        OwnCell,    ///< Flat.
        CellAhead,  ///< Flat, from the neighbour that it faces.
        WholeSide,  ///< Smooth, where its corners are the block's.
        OwnLayer,   ///< Smooth, from the cells beside the block alone.
        Anywhere,   ///< Smooth.
    };

    SideMask footprint = 0;  ///< What a neighbour must cover to hide it. None if nothing can.
    Face hidden_by = Down;
    Face face = Up;  ///< From which it is lit.
    Lighting lighting = Lighting::OwnCell;
    BlockLayer layer = BlockLayer::Solid;
    Tint::Source tint_source = Tint::Source::Fixed;
    bool is_occluded = true;
    bool is_plain = true;  ///< Neither tinted nor giving light.
    std::uint8_t least_light = 0;
    std::array<std::uint8_t, 4> side_corners{};  ///< For WholeSide: see `SideLight`.
    Face shaded_as = Up;
    TerrainQuad packed;
    vec3 color{1};
    std::array<vec3, 4> points;
};

struct BakedFluid {
    FluidLook look;
    int block_id = -1;
    /// The level surface of a source, from above and from below: most of any sea.
    std::array<BakedQuad, 2> calm;
};

struct BakedBlock {
    struct Choice {
        std::uint32_t first, count;  ///< In `quads`.
        std::int64_t weight_so_far;
    };
    enum class Offset : std::uint8_t { None, Ours, Games };

    std::vector<BakedQuad> quads;
    std::vector<std::vector<Choice>> parts;  ///< Empty if all the quads are always drawn.
    bool is_multipart = false;
    Offset offset = Offset::None;
    /// Its model has room for light, which its facts, being a guess, deny.
    bool borrows_light = false;
    std::uint32_t kin = 0;  ///< Shared by the states of a block that hide each other; else 0.
    bool shows_water_overlay = false;
    std::array<SideMask, 6> covers{};
    BlockFacts facts;
    std::unique_ptr<BakedFluid> fluid;
};

/// What the inner loops ask of a block, a bit each.
namespace cell_bits {
inline constexpr std::uint8_t opaque = 1, closed_to_water = 2, closed_to_lava = 4, water = 8,
                              lava = 16, has_quads = 32, has_open_quads = 64;
}

/// For smooth light: a word whose two low bytes are left for a cell's block and sky light.
namespace light_bits {
inline constexpr std::uint32_t full_bright = 0x0F0F, shades = 1U << 16, opaque = 1U << 24;
inline constexpr unsigned emission_shift = 28;
}  // namespace light_bits

/// All that meshing reads besides the world's cells.
struct BakedWorld {
    /// All three by BlockId.
    std::vector<BakedBlock> blocks;
    std::vector<std::uint8_t> cells;
    std::vector<std::uint32_t> lights;
    std::vector<BiomeColors> biome_colors;  ///< By BiomeId.
    const Atlas* atlas = nullptr;

    bool separate_ao = false;
    std::uint8_t least_light = 0;
    float ambient_occlusion = 1;
    std::array<float, 6> shades{};  ///< By Face.
    /// The colour of a white vertex, by `shaded_as` and how many of its four cells shade it.
    std::array<std::array<Rgba, 5>, 6> plain_colors{};

    /// Forgets the blocks.
    void start(const MeshOptions& options, const Atlas& sprites);
    void add(const BlockState& state, const BlockLook& look, const MeshOptions& options);

    Rgba vertex_color(const vec3& tint, Face shaded_as, float shading_cells) const {
        // A cell that shades counts 0.2, and any other 1.
        const float shade = shades[shaded_as] * (1 - 0.2F * shading_cells * ambient_occlusion);
        return glm::ivec4((separate_ao ? vec4(tint, shade) : vec4(tint * shade, 1)) * 255.0F +
                          0.5F);
    }
};

/// How far a fluid keeps inside its cell, so that it does not fight with a face beside it.
inline constexpr float fluid_inset = 0.001F;

/// One face of a fluid, which is lit from `face`.
BakedQuad bake_fluid_quad(const Quad& quad, const Sprite& sprite, Face face,
                          const BakedBlock& block, const Atlas& atlas);

}  // namespace shaderpack
