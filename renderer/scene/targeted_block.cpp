#include "renderer/scene/batch.h"

namespace shaderpack {

void add_target(Batches& batches, const Moment& moment) {
    const Player& player = moment.scene.player;
    if (!player.target) return;
    const vec3 corner = moment.from_camera(*player.target);
    const int stage = std::min(static_cast<int>(player.breaking * 10), 9);
    Batch outline{Geometry::Outline};
    Batch cracks{Geometry::Cracks, "block/destroy_stage_" + std::to_string(stage)};
    for (const Face face : all_faces) {
        const Quad side = box_face(vec3(0), vec3(1), face).transformed(translation(corner));
        cracks.add(side, vec4(1), light_levels(moment.world, *player.target + face_steps[face]));
        for (int edge = 0; edge < 4; ++edge) {
            const vec3& from = side.positions[edge];
            const vec3& to = side.positions[(edge + 1) % 4];
            // Two faces share each edge, and run along it in opposite directions.
            if (glm::dot(to - from, vec3(1)) > 0)
                outline.add({{from, from, to, to}}, {0, 0, 0, 0.4F});
        }
    }
    batches.push_back(std::move(outline));
    if (player.breaking > 0) batches.push_back(std::move(cracks));
}

}  // namespace shaderpack
