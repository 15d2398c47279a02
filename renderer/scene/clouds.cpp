#include <algorithm>

#include "renderer/scene/batch.h"

namespace shaderpack {

void add_clouds(Batches& batches, const Moment& moment, bool fancy) {
    if (moment.scene.world != WorldKind::Overworld) return;
    const Image& map = moment.textures.find("environment/clouds")->albedo;
    const auto is_cloud = [&](const ivec3& cell) {
        const auto wrap = [](int value, int size) { return (value % size + size) % size; };
        return cell.y == 0 && map.at(wrap(cell.x, map.width), wrap(cell.z, map.height)).a > 10;
    };
    constexpr float shades[] = {0.7F, 1, 0.8F, 0.8F, 0.9F, 0.9F};
    const vec3 size(12, fancy ? 4 : 0, 12);
    const dvec3 origin(-0.6 * moment.seconds, cloud_height + 0.33, 0);
    const ivec3 middle = cell_of((moment.camera.position - origin) / 12.0) * ivec3(1, 0, 1);
    Batch batch{.geometry = Geometry::Clouds, .color = vec4(moment.air.cloud_color, 1)};
    for_each_cell(middle - ivec3(32, 0, 32), middle + ivec3(32, 0, 32), [&](const ivec3& cell) {
        if (!is_cloud(cell)) return;
        const vec3 low = moment.from_camera(origin + dvec3(cell) * 12.0);
        for (const Face face : all_faces) {
            if (is_cloud(cell + face_steps[face]) || (!fancy && face > Up)) continue;
            batch.add(box_face(low, low + size, face), vec4(vec3(fancy ? shades[face] : 1), 0.8F));
        }
    });
    // Near faces first, so that the depth test keeps them from blending over far ones.
    std::ranges::stable_sort(batch.quads, {}, [](const BatchQuad& face) {
        return glm::length(face.quad.positions[0] + face.quad.positions[2]);
    });
    batches.push_back(std::move(batch));
}

}  // namespace shaderpack
