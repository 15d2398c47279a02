#include "renderer/world/surroundings.h"

#include <cstring>

namespace shaderpack {
namespace {

/// Copies `Rows` rows of `Length` cells.
template <int Length, int Rows, typename Value>
void copy_rows(const Cells<Value>& from, int first, Value* to) {
    const Value* values = from.data();
    for (int row = 0; row < Rows; ++row, to += Surroundings::side) {
        if (values == nullptr) {
            std::fill_n(to, Length, from[0]);
        } else {
            std::memcpy(to, values + first + row * 16, Length * sizeof(Value));
        }
    }
}

/// Copies the part of every level that lies in one chunk, from its corner at `x` and `z`.
template <int Length, int Rows>
void copy_part(Surroundings& around, const World& world, const ivec3& origin, int x, int z) {
    const auto copy_levels = [&](int first, int count) {
        const ivec3 corner = origin + ivec3(x, first, z);
        const auto [section, index] = world.locate(corner);
        // Beyond a chunk's top or bottom, one level repeats.
        const int rise = (world.locate(corner + ivec3(0, count - 1, 0)).second - index) / 15;
        for (int level = 0; level < count; ++level) {
            const int to = Surroundings::index({x, first + level, z});
            copy_rows<Length, Rows>(section.blocks, index + level * rise, &around.blocks[to]);
            copy_rows<Length, Rows>(section.light, index + level * rise, &around.light[to]);
        }
    };
    copy_levels(-1, 1);
    copy_levels(0, 16);
    copy_levels(16, 1);
}

}  // namespace

Surroundings::Surroundings(const World& world, const ivec3& section) {
    const ivec3 origin = section * 16;
    copy_part<16, 16>(*this, world, origin, 0, 0);
    for (const int edge : {-1, 16}) {
        copy_part<16, 1>(*this, world, origin, 0, edge);
        copy_part<1, 16>(*this, world, origin, edge, 0);
        copy_part<1, 1>(*this, world, origin, edge, -1);
        copy_part<1, 1>(*this, world, origin, edge, 16);
    }
}

}  // namespace shaderpack
