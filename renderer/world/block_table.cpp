#include "renderer/world/block_table.h"

#include <limits>

#include "compiler/source/failure.h"

namespace shaderpack {

BlockTable::BlockTable() {
    id_of(parse_block_state("air"));
}

BlockId BlockTable::id_of(const BlockState& state) {
    std::string key = state.key();
    if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
    if (states_.size() > std::numeric_limits<BlockId>::max())
        throw Failure("a world can hold {} different block states", states_.size());
    traits_.push_back(state.facts);
    states_.push_back(state);
    return ids_[std::move(key)] = static_cast<BlockId>(states_.size() - 1);
}

}  // namespace shaderpack
