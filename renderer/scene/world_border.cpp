#include "renderer/scene/batch.h"

namespace shaderpack {

void add_world_border(Batches& batches, const Moment& moment) {
    const float border = moment.scene.world_border;
    const float reach = moment.scene.view_reach();
    const vec3 eye = moment.camera.position;
    const float nearness = 1 - (border - std::max(std::abs(eye.x), std::abs(eye.z))) / reach;
    if (border == 0 || nearness <= 0) return;
    Batch batch{.geometry = Geometry::WorldBorder,
                .texture = "misc/forcefield",
                .color = {hex_color(0x20A0FF), saturate(std::pow(nearness, 4.0F))}};
    const vec3 corner(border, 0, border);
    const vec3 low(-corner.x - eye.x, -4 * reach, -corner.z - eye.z);
    const vec3 high(corner.x - eye.x, 4 * reach, corner.z - eye.z);
    for (const Face face : {North, South, West, East}) {
        const Quad wall = box_face(glm::max(low, -4 * reach), glm::min(high, 4 * reach), face);
        if (std::abs(glm::dot(wall.positions[0], vec3(face_steps[face]))) > reach) continue;
        // The texture repeats every two blocks, and slides.
        const vec2 size(glm::distance(wall.positions[0], wall.positions[3]), 8 * reach);
        batch.add(wall.showing(vec2(glm::fract(moment.seconds / 3)), size / 2.0F));
    }
    batches.push_back(std::move(batch));
}

}  // namespace shaderpack
