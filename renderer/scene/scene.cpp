#include "renderer/scene/scene.h"

namespace shaderpack {

vec3 CameraPose::forward() const {
    return rotate_y(-yaw) * rotate_x(pitch) * vec4(0, 0, 1, 0);
}

std::span<const Biome> biomes() {
    static constexpr Biome table[] = {
        {"plains", "PLAINS", 0.8F, 0.4F, 0x78A7FF, 0xC0D8FF, 0x91BD59, 0x77AB2F, 0x3F76E4},
        {"forest", "FOREST", 0.7F, 0.8F, 0x79A6FF, 0xC0D8FF, 0x79C05A, 0x59AE30, 0x3F76E4},
        {"taiga", "TAIGA", 0.25F, 0.8F, 0x7DA3FF, 0xC0D8FF, 0x86B783, 0x68A464, 0x3F76E4},
        {"snowy_plains", "ICY", 0, 0.5F, 0x7FA1FF, 0xC0D8FF, 0x80B497, 0x60A17B, 0x3F76E4},
        {"desert", "DESERT", 2, 0, 0x6EB1FF, 0xC0D8FF, 0xBFB755, 0xAEA42A, 0x3F76E4},
        {"jungle", "JUNGLE", 0.95F, 0.9F, 0x77A8FF, 0xC0D8FF, 0x59C93C, 0x30BB0B, 0x3F76E4},
        {"swamp", "SWAMP", 0.8F, 0.9F, 0x78A7FF, 0xC0D8FF, 0x6A7039, 0x6A7039, 0x617B64},
        {"ocean", "OCEAN", 0.5F, 0.5F, 0x7BA4FF, 0xC0D8FF, 0x8EB971, 0x71A74D, 0x3F76E4},
        {"warm_ocean", "OCEAN", 0.5F, 0.5F, 0x7BA4FF, 0xC0D8FF, 0x8EB971, 0x71A74D, 0x43D5EE},
        {"nether_wastes", "NETHER", 2, 0, 0x6EB1FF, 0x330808, 0xBFB755, 0xAEA42A, 0x3F76E4},
        {"crimson_forest", "NETHER", 2, 0, 0x6EB1FF, 0x330303, 0xBFB755, 0xAEA42A, 0x3F76E4},
        {"soul_sand_valley", "NETHER", 2, 0, 0x6EB1FF, 0x1B4745, 0xBFB755, 0xAEA42A, 0x3F76E4},
        {"the_end", "THE_END", 0.5F, 0, 0x000000, 0xA080A0, 0x8EB971, 0x71A74D, 0x3F76E4},
    };
    return table;
}

float Scene::duration_of(int frame, int count) const {
    if (frame == 0) return 0;
    // One long frame lets exposure adapt, and leaves the rest for temporal filters to recover in.
    const bool settles = frame == 1 && count >= 4 && approach.empty();
    return settles ? std::max(settle, frame_time) : frame_time;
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
