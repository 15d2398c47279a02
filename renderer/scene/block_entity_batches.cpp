#include "compiler/source/text.h"
#include "renderer/scene/batch.h"

namespace shaderpack {

void add_block_entity(Batches& batches, const Moment& moment, const BlockState& state,
                      std::span<const dvec3> corners) {
    for (const BlockEntityPart& part : moment.textures.blocks().of(state).entity) {
        Batch batch{.geometry = part.is_portal ? Geometry::EndPortal : Geometry::BlockEntity,
                    .texture = part.texture,
                    .block = state};
        for (const dvec3& corner : corners) {
            const mat4 placement = translation(moment.from_camera(corner));
            const vec2 light =
                part.is_portal ? vec2(240) : light_levels(moment.world, cell_of(corner));
            for (const Quad& quad : part.quads)
                batch.add(quad.transformed(placement), vec4(part.color, 1), light);
        }
        batches.push_back(std::move(batch));
    }
}

void add_block_entities(Batches& batches, const Moment& moment) {
    const std::vector<const BlockLook*>& looks = moment.textures.blocks().of_palette();
    std::vector<std::uint8_t> is_entity;
    is_entity.reserve(looks.size());
    for (const BlockLook* look : looks) is_entity.push_back(look->entity.empty() ? 0 : 1);
    if (!contains(is_entity, 1)) return;

    constexpr int reach = 64;  // The game's, whatever the render distance.
    std::map<BlockId, std::vector<dvec3>> cells;
    const ivec3 eye = cell_of(moment.camera.position);
    for_each_cell((eye - reach) >> 4, (eye + reach) >> 4, [&](const ivec3& index) {
        const Section* section = moment.world.section(index);
        const vec3 low = index * 16 - eye;
        if (section == nullptr || glm::length(glm::clamp(vec3(0), low, low + 15.0F)) > reach ||
            (section->blocks.data() == nullptr && is_entity[section->blocks[0]] == 0))
            return;
        for (int at = 0; at < section_cells; ++at) {
            if (is_entity[section->blocks[at]] == 0) continue;
            const ivec3 cell = index * 16 + ivec3(at & 15, at >> 8, at >> 4 & 15);
            if (glm::length(vec3(cell - eye)) < reach)
                cells[section->blocks[at]].emplace_back(cell);
        }
    });
    for (const auto& [id, corners] : cells)
        add_block_entity(batches, moment, moment.world.palette()[id], corners);
}

}  // namespace shaderpack
