#include <algorithm>

#include "renderer/scene/batch.h"
#include "renderer/scene/noise.h"

namespace shaderpack {

void add_weather(Batches& batches, const Moment& moment) {
    const Scene& scene = moment.scene;
    if (scene.rain == 0) return;
    constexpr int reach = 10;

    const ivec3 eye = cell_of(moment.camera.position);
    Batch rain{Geometry::Weather, "environment/rain"};
    Batch snow{Geometry::Weather, "environment/snow"};
    for_each_cell(
        eye - ivec3(reach, 0, reach), eye + ivec3(reach, 0, reach), [&](const ivec3& cell) {
            const int bottom = std::max(eye.y - reach, moment.world.rain_level(cell.x, cell.z));
            const int top = eye.y + reach;
            const int falling =
                moment.world.biome_at({cell.x, bottom, cell.z}).precipitation(bottom);
            if (bottom >= top || cell == eye || falling == 0) return;
            const bool snows = falling == 2;
            const vec3 away = cell - eye;
            const vec3 side = glm::normalize(vec3(-away.z, 0, away.x)) / 2.0F;
            const vec3 foot = moment.from_camera({cell.x + 0.5, bottom, cell.z + 0.5});
            const vec3 head = foot + vec3(0, top - bottom, 0);
            const float fallen =
                random_at(cell.x, 0, cell.z, 12) + moment.seconds * (snows ? 0.04F : 2.2F);
            const float alpha = (1 - 0.5F * glm::dot(away, away) / (reach * reach)) * scene.rain;
            (snows ? snow : rain)
                .add(Quad{{head - side, foot - side, foot + side, head + side}}.mapped(
                         {0, -glm::fract(fallen)}, {1, static_cast<float>(top - bottom) / 4}),
                     vec4(1, 1, 1, alpha),
                     light_levels(moment.world, {cell.x, std::max(bottom, eye.y), cell.z}));
        });
    batches.push_back(std::move(rain));
    batches.push_back(std::move(snow));
}

}  // namespace shaderpack
