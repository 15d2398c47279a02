#include "renderer/world/block_table.h"

#include <limits>

#include "compiler/source/failure.h"

namespace shaderpack {
namespace {

/// A scene's material may have the name of another block, and is then told apart by its texture.
std::string key_of(const BlockState& state) {
    return state.type.name + ' ' + state.type.side + ' ' + properties_text(state.properties);
}

}  // namespace

BlockTable::BlockTable() {
    id_of(parse_block_state("air"));
}

BlockId BlockTable::id_of(const BlockState& state) {
    std::string key = key_of(state);
    if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
    if (states_.size() > std::numeric_limits<BlockId>::max())
        throw Failure("a world can hold {} different block states", states_.size());
    traits_.push_back(state.facts);
    states_.push_back(state);
    return ids_[std::move(key)] = static_cast<BlockId>(states_.size() - 1);
}

}  // namespace shaderpack
