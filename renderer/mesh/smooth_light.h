#pragma once

#include "renderer/mesh/baked_block.h"
#include "renderer/world/surroundings.h"

namespace shaderpack {

/// Where a point of a block is on one of its sides, along that side's two axes, and then how far
/// it is behind that side. An upright side's second axis is y.
inline vec3 side_coordinates(const vec3& point, Face face) {
    const vec3 place = face <= Up      ? vec3(point.x, point.z, point.y)
                       : face <= South ? point
                                       : vec3(point.z, point.y, point.x);
    return {place.x, place.y, (face & 1U) != 0 ? 1 - place.z : place.z};
}

/// In its bytes: block and sky light from 0 to 240, and how many of four cells shade it.
using CornerLight = std::uint32_t;

/// By corner: 1 for the upper end of the side's first axis, plus 2 for that of its second.
using SideLight = std::array<CornerLight, 4>;

/// Sodium's smooth lighting: each corner of a side averages the four cells that touch it.
class SmoothLight {
public:
    SmoothLight(const Surroundings& around, const BakedWorld& baked)
        : around_(around), bits_(baked.lights.data()) {}

    /// Of the side of the block at `index`, from the layer of cells ahead of it or from its own.
    SideLight side(int index, Face face, bool ahead) const;

    /// For a quad of that block which takes all its light from the cell at `source`.
    CornerLight flat(int index, int source) const;

private:
    /// Its two levels and `light_bits`.
    std::int32_t sample(int index) const;

    const Surroundings& around_;
    const std::uint32_t* bits_;
};

/// Block light, sky light and shading cells at a place on a side.
vec3 light_between(const SideLight& side, const vec2& place);

}  // namespace shaderpack
