#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/pack/id_maps.h"

/// The game's own blocks, items and entities, from the tables in game_data/. Nothing is read until
/// it is first asked for.
namespace shaderpack {

/// Whether any version of the game has this name. Every block counts as an item too.
bool is_game_name(IdMap::Kind kind, std::string_view name);

/// The name in any version that `name` most likely meant; empty if none is close.
std::string closest_game_name(IdMap::Kind kind, std::string_view name);

/// Each property of a block with its values, separated by commas. Null if that version of the game
/// does not have the block.
const BlockStates* block_states(std::string_view block, Version minecraft);

/// Whether the block's property has this value in any version.
bool ever_has_state(std::string_view block, std::string_view property, std::string_view value);

}  // namespace shaderpack
