#include "renderer/scene/joins.h"

#include "renderer/scene/quad.h"

namespace shaderpack {

void join_to_neighbours(World& world, BlockId id, const ivec3& low, const ivec3& high) {
    const BlockState lone = world.palette()[id];
    if (lone.type.shape != BlockShape::Pane && lone.type.shape != BlockShape::Fence) return;
    std::array<BlockId, 16> joined{};
    for_each_cell(low, high, [&](const ivec3& cell) {
        if (!world.contains(cell) || world.id_at(cell) != id) return;
        unsigned sides = 0;
        for (const Face face : {North, South, West, East}) {
            const BlockType& other = world.state_at(cell + face_steps[face]).type;
            if (other.shape == lone.type.shape ||
                (other.shape == BlockShape::Cube && !other.is_leaves()))
                sides |= 1U << (face - North);
        }
        if (joined[sides] == 0) {
            BlockState state = lone;
            for (auto& [name, value] : state.properties) {
                const auto face = face_named(name);
                if (face && face >= North && (sides >> (*face - North) & 1U) != 0)
                    value = value == "false" ? "true" : value == "none" ? "low" : value;
            }
            joined[sides] = world.id_of(state);
        }
        world.set(cell, joined[sides]);
    });
}

}  // namespace shaderpack
