#include "renderer/world/world.h"

namespace shaderpack {
namespace {

/// Covers what an eighth of the block, given by its halves along each axis, touches.
void cover_eighth(BlockTraits& traits, const ivec3& half) {
    traits.covers[half.y == 1 ? Up : Down] |= 1U << (half.x + 2 * half.z);
    traits.covers[half.z == 1 ? South : North] |= 1U << (half.x + 2 * half.y);
    traits.covers[half.x == 1 ? East : West] |= 1U << (half.y + 2 * half.z);
}

void cover_steps(BlockTraits& traits, const BlockState& state) {
    const int base = state.property("half") == "top" || state.property("type") == "top" ? 1 : 0;
    const std::string_view facing = state.property("facing");
    for_each_cell(ivec3(0), ivec3(1), [&](const ivec3& half) {
        if (half.y == base || facing == (half.x == 1 ? "east" : "west") ||
            facing == (half.z == 1 ? "south" : "north"))
            cover_eighth(traits, half);
    });
}

}  // namespace

BlockTraits traits_of(const BlockState& state) {
    const BlockType& type = state.type;
    const bool is_murky = type.shape == BlockShape::Fluid || type.in_water || type.is_leaves() ||
                          type.name == "ice" || type.name == "slime_block";
    BlockTraits traits{.opaque = type.is_opaque(),
                       .shades = (type.is_opaque() || type.is_leaves()) && type.emission == 0,
                       .holds_water = type.holds_water(),
                       .emission = static_cast<std::uint8_t>(type.emission),
                       .opacity = static_cast<std::uint8_t>(type.is_opaque() ? 15 : is_murky)};
    if (type.shape == BlockShape::Slab || type.shape == BlockShape::Stairs)
        cover_steps(traits, state);
    return traits;
}

}  // namespace shaderpack
