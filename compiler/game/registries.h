#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/game/version.h"

/// The game's own blocks, items and entities, from the tables in data/. Nothing is read until
/// it is first asked for.
namespace shaderpack {

enum class Registry : std::uint8_t { Block, Item, Entity };

using BlockStates = std::vector<std::pair<std::string_view, std::string_view>>;

/// Whether any version of the game has this name. Every block counts as an item too.
bool is_game_name(Registry kind, std::string_view name);

/// Those of every version, in order. The items are without the blocks.
std::vector<std::string_view> game_names(Registry kind);

/// The name in any version that `name` most likely meant; empty if none is close.
std::string closest_game_name(Registry kind, std::string_view name);

/// Two names for one thing, of which a version of the game has only one.
struct Rename {
    std::string_view absent;
    std::string_view present;
    Version version;  ///< Where the name changed, which may be later.
};

std::vector<Rename> renames_for(Registry kind, Version minecraft);

/// A block's newest name, and then those that it had before, from 1.13 on.
std::vector<std::string_view> names_of_block(std::string_view name);

/// Each property of a block with its values, separated by commas. Null if that version of the game
/// does not have the block.
const BlockStates* block_states(std::string_view block, Version minecraft);

/// Those of any version from 1.18 on.
std::vector<std::string_view> game_blocks();

/// The words of the block's line in data/traits.txt, after its name. Empty if it has none.
std::vector<std::string_view> block_traits(std::string_view block);

/// Whether the block's property has this value in any version.
bool ever_has_state(std::string_view block, std::string_view property, std::string_view value);

}  // namespace shaderpack
