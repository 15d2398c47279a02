#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

/// What only the game's code knows about a block state. A block is named without "minecraft:", or
/// with its mod's namespace.
namespace shaderpack {

using BlockProperties = std::map<std::string, std::string, std::less<>>;

enum class Fluid : std::uint8_t { None, Water, Lava };

/// What multiplies the faces of a model that ask for it.
struct Tint {
    enum class Source : std::uint8_t { Grass, Foliage, DryFoliage, Water, Fixed };

    Source source = Source::Fixed;
    std::uint32_t color = 0xFFFFFF;  ///< If it is fixed.

    bool operator==(const Tint&) const = default;
};

struct BlockFacts {
    /// Otherwise the rest are those of a block with a like name, or of stone.
    bool is_known = false;
    bool is_invisible = false;  ///< Air, barriers and the like.
    bool is_plant = false;
    bool opaque = false;       ///< A whole cube that hides the faces of its neighbours.
    bool can_hide = false;     ///< Hides as much of them as its shape covers.
    bool hides_kin = false;    ///< Draws no face towards a block of its own kind, as glass does.
    bool fills_cell = false;   ///< For collisions.
    bool is_solid = false;     ///< Holds back fluids and rain.
    bool shades = false;       ///< Darkens the corners beside it.
    bool translucent = false;  ///< Blended, by the table that the game had before 26.1.
    bool full_bright = false;  ///< Drawn in full light, whatever it gives.

    Fluid fluid = Fluid::None;     ///< Also that of a waterlogged block.
    std::uint8_t fluid_level = 0;  ///< 0 is a source, 1 to 7 flow ever lower, and 8 up fall.

    std::uint8_t emission = 0;
    /// The levels that light loses on entering, where that is more than the usual one: 15 for
    /// stone. Water and leaves have 1, which only keeps sky light from falling straight through.
    std::uint8_t opacity = 0;
    /// For slabs, stairs and other blocks that stop light by their shape: the quarters that are
    /// covered of the faces down, up, north, south, west and east. Bit `a + 2 * b` is the quarter
    /// in the upper (1) or lower (0) half of the face's two axes, taken in the order x, y, z. Light
    /// cannot pass between two blocks that cover all four together.
    std::array<std::uint8_t, 6> covers{};

    Tint tint;
    /// How far its place may move it to each side, and down.
    float sway = 0, sink = 0;

    bool operator==(const BlockFacts&) const = default;
};

/// How high a block's fluid stands when there is none above it.
inline float fluid_height(const BlockFacts& facts) {
    return static_cast<float>(facts.fluid_level < 8 ? 8 - facts.fluid_level : 8) / 9;
}

/// A property that is not given has its default.
BlockFacts block_facts(std::string_view block, const BlockProperties& properties);

BlockProperties default_properties(std::string_view block);

/// The block itself if the game has it. Otherwise one whose name ends alike, or stone.
std::string_view nearest_known_block(std::string_view block);

}  // namespace shaderpack
