#include "preview/state/flight.h"

namespace shaderpack::preview {

void fly(CameraPose& camera, const vec3& heading, double blocks) {
    const vec3 up(0, 1, 0);
    const vec3 forward = CameraPose{.yaw = camera.yaw}.forward();
    const vec3 level = glm::cross(forward, up) * heading.x + forward * heading.z;
    camera.position += dvec3(level / std::max(glm::length(level), 1.0F) + up * heading.y) * blocks;
    // As far as a scene file can say.
    camera.position.y = std::clamp(camera.position.y, -2032.0, 2032.0);
}

void turn(CameraPose& camera, const vec2& pixels) {
    constexpr float degrees_a_pixel = 0.15F;
    camera.yaw = std::remainder(camera.yaw + pixels.x * degrees_a_pixel, 360.0F);
    camera.pitch = std::clamp(camera.pitch + pixels.y * degrees_a_pixel, -90.0F, 90.0F);
}

}  // namespace shaderpack::preview
