#pragma once

#include <unordered_map>
#include <vector>

#include "renderer/scene/blocks.h"

namespace shaderpack {

/// An index into a world's table of block states. 0 is air.
using BlockId = std::uint16_t;

/// What the inner loops of lighting and meshing need to know about a block state.
using BlockTraits = BlockFacts;

/// Each distinct block state of a world, once. It only grows, and in an order that does not depend
/// on threads. Reading is safe on many threads while none adds.
class BlockTable {
public:
    BlockTable();

    /// Adds the state if it is new. Throws `Failure` when there is no BlockId left.
    BlockId id_of(const BlockState& state);

    /// Both by BlockId.
    const std::vector<BlockState>& states() const { return states_; }
    const std::vector<BlockTraits>& traits() const { return traits_; }

private:
    std::vector<BlockState> states_;
    std::vector<BlockTraits> traits_;
    std::unordered_map<std::string, BlockId> ids_;
};

}  // namespace shaderpack
