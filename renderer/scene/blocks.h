#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "compiler/game/block_facts.h"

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
    Layer,  ///< Snow, carpets and rails.
    Sheet,  ///< Doors, ladders and vines.
    Knob,   ///< Anything small.
};

/// The game's terrain passes, in the order in which they are drawn.
enum class BlockLayer : std::uint8_t { Solid, Cutout, Translucent };

/// A kind of block as we draw it without the game's assets, under its name in the game so that a
/// pack's block.properties applies.
struct BlockType {
    std::string name;  ///< Without "minecraft:", or with its mod's namespace.
    BlockShape shape = BlockShape::Cube;
    BlockLayer layer = BlockLayer::Solid;
    /// Names under textures/block. `side` defaults to the block's name, `top` to `side` and
    /// `bottom` to `top`.
    std::string side, top, bottom;
    /// Drawn over the sides. If there is one, only it and the top are tinted.
    std::string overlay;
    Tint tint;
    int emission = 0;
    std::string states;  ///< Properties whose defaults are not the game's, as "lit=true".
    std::string tags;    ///< The game's block tags that hold it, separated by spaces.
    std::string like;    ///< For a scene's own material, the block whose facts it has.

    bool is_leaves() const { return name.ends_with("_leaves"); }

    bool operator==(const BlockType&) const = default;
};

std::span<const BlockType> builtin_blocks();
bool is_builtin_block(std::string_view name);

/// A block with a value for each of its properties.
struct BlockState {
    BlockType type;
    BlockProperties properties;
    BlockFacts facts;

    /// Empty if the block has no such property.
    std::string_view property(std::string_view name) const;

    /// Tells it from every other state of one scene.
    std::string key() const;

    bool operator==(const BlockState&) const = default;
};

/// As "facing=east,half=top".
std::string properties_text(const BlockProperties& properties);

/// Without its facts.
BlockState default_state(const BlockType& type);

/// Reads "oak_stairs[facing=east]", looking among `custom` types first. Throws `Failure`.
BlockState parse_block_state(std::string_view text, std::span<const BlockType> custom = {});

/// A state as a save spells it, of any block of the game or of a mod. Missing properties take their
/// defaults, and an old name becomes today's.
BlockState saved_block(std::string_view name, BlockProperties properties = {});

}  // namespace shaderpack
