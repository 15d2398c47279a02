#pragma once

#include <array>
#include <functional>
#include <unordered_map>
#include <vector>

#include "renderer/scene/blocks.h"

namespace shaderpack {

/// An index into a world's table of block states. 0 is air.
using BlockId = std::uint16_t;

/// What the inner loops of lighting and meshing need to know about a block state.
struct BlockTraits {
    bool opaque = false;  ///< Hides the faces of its neighbours.
    bool shades = false;  ///< Darkens the corners beside it.
    bool holds_water = false;
    std::uint8_t emission = 0;
    /// The levels that light loses on entering, where that is more than the usual one: 15 for
    /// stone. Water and leaves have 1, which only keeps sky light from falling straight through.
    std::uint8_t opacity = 0;
    /// For slabs, stairs and other blocks that stop light by their shape: the quarters of each Face
    /// that are covered. Bit `a + 2 * b` is the quarter in the upper (1) or lower (0) half of the
    /// face's two axes, taken in the order x, y, z. Light cannot pass between two blocks that
    /// cover all four together.
    std::array<std::uint8_t, 6> covers{};
};

BlockTraits traits_of(const BlockState& state);

/// Each distinct block state of a world, once. It only grows, and in an order that does not depend
/// on threads. Reading is safe on many threads while none adds.
class BlockTable {
public:
    using Describe = std::function<BlockTraits(const BlockState&)>;

    /// `describe` is called once for each state, by the thread that adds it.
    explicit BlockTable(Describe describe = traits_of);

    /// Adds the state if it is new. Throws `Failure` when there is no BlockId left.
    BlockId id_of(const BlockState& state);

    /// Both by BlockId.
    const std::vector<BlockState>& states() const { return states_; }
    const std::vector<BlockTraits>& traits() const { return traits_; }

private:
    Describe describe_;
    std::vector<BlockState> states_;
    std::vector<BlockTraits> traits_;
    std::unordered_map<std::string, BlockId> ids_;
};

}  // namespace shaderpack
