#include "renderer/scene/scene.h"

namespace shaderpack {

vec3 CameraPose::forward() const {
    return rotate_y(-yaw) * rotate_x(pitch) * vec4(0, 0, 1, 0);
}

void Scene::set_world(WorldKind kind) {
    constexpr std::string_view usual[] = {"plains", "nether_wastes", "the_end"};
    world = kind;
    biome = *find_biome(usual[static_cast<int>(kind)]);
}

float Scene::duration_of(int frame, int count) const {
    if (frame == 0) return 0;
    // One long frame lets exposure adapt, and leaves the rest for temporal filters to recover in.
    const bool settles = frame == 1 && count >= 4 && !moves();
    return settles ? std::max(settle, frame_time) : frame_time;
}

std::int64_t Scene::time_at(int frame, int count) const {
    if (!end_time) return time;
    const int span = *end_time - time_of_day() + (*end_time > time_of_day() ? 0 : ticks_per_day);
    return time + (frame + 1 >= count ? span : std::int64_t{span} * frame / (count - 1));
}

CameraPose Scene::camera_at(int frame, int count) const {
    if (approach.empty() || frame + 1 >= count) return camera;
    const double along = static_cast<double>(frame) * std::ssize(approach) / (count - 1);
    const auto leg = static_cast<std::size_t>(along);
    const CameraPose& from = approach[leg];
    const CameraPose& to = leg + 1 < approach.size() ? approach[leg + 1] : camera;
    const double part = along - static_cast<double>(leg);
    return {glm::mix(from.position, to.position, part), glm::mix(from.yaw, to.yaw, part),
            glm::mix(from.pitch, to.pitch, part)};
}

}  // namespace shaderpack
