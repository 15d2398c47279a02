#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace shaderpack {

enum class BlockShape : std::uint8_t {
    Air,
    Cube,
    Fluid,
    Cross,
    Slab,
    Stairs,
    Pane,
    Fence,
    Torch,
    Lantern,
    Pad,
};

/// The game's terrain passes, in the order in which they are drawn.
enum class BlockLayer : std::uint8_t { Solid, Cutout, Translucent };

enum class BlockTint : std::uint8_t { None, Grass, Foliage, Birch, Spruce, Water };

/// A kind of block, under its name in the game so that a pack's block.properties applies.
struct BlockType {
    std::string name;  ///< Without "minecraft:".
    BlockShape shape = BlockShape::Cube;
    BlockLayer layer = BlockLayer::Solid;
    /// Names under textures/block. `side` defaults to the block's name, `top` to `side` and
    /// `bottom` to `top`.
    std::string side, top, bottom;
    /// Drawn over the sides. If there is one, only it and the top are tinted.
    std::string overlay;
    BlockTint tint = BlockTint::None;
    int emission = 0;
    bool in_water = false;  ///< Shares its cell with water.
    std::string states;     ///< Its properties with their defaults, as "axis=y".
    std::string tags;       ///< The game's block tags that hold it, separated by spaces.

    /// Hides the faces of its neighbours and stops light.
    bool is_opaque() const { return shape == BlockShape::Cube && layer == BlockLayer::Solid; }
    bool is_leaves() const { return name.ends_with("_leaves"); }
    bool holds_water() const { return in_water || name == "water"; }

    bool operator==(const BlockType&) const = default;
};

std::span<const BlockType> builtin_blocks();

/// A block with a value for each of its properties.
struct BlockState {
    BlockType type;
    std::map<std::string, std::string, std::less<>> properties;

    /// Empty if the block has no such property.
    std::string_view property(std::string_view name) const;

    bool operator==(const BlockState&) const = default;
};

/// Reads "oak_stairs[facing=east]", looking among `custom` types first. Throws `Failure`.
BlockState parse_block_state(std::string_view text, std::span<const BlockType> custom = {});

}  // namespace shaderpack
