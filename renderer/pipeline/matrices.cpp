#include "renderer/pipeline/matrices.h"

#include <algorithm>

#include <glm/ext/matrix_clip_space.hpp>

namespace shaderpack {

mat4 view_matrix(const CameraPose& camera) {
    return rotate_x(camera.pitch) * rotate_y(camera.yaw + 180);
}

mat4 perspective_matrix(float fov_degrees, float aspect, float near, float far) {
    return glm::perspective(glm::radians(fov_degrees), aspect, near, far);
}

float shadow_angle_of(const Atmosphere& air) {
    return glm::fract(sun_angle_of(air.sky_angle) + (air.sun_casts_shadows ? 0 : 0.5F));
}

mat4 shadow_view_matrix(float shadow_angle, float sun_path_rotation, float interval,
                        const dvec3& camera) {
    const auto snap = [&](double coordinate) {
        return interval == 0 ? 0
                             : std::fmod(static_cast<float>(coordinate), interval) - interval / 2;
    };
    return rotate_x(90) * rotate_z(-360 * glm::fract(shadow_angle - 0.25F)) *
           rotate_x(sun_path_rotation) *
           translation({snap(camera.x), snap(camera.y), snap(camera.z)});
}

Frustum::Frustum(const mat4& view_projection) {
    const mat4 rows = glm::transpose(view_projection);
    for (int axis = 0; axis < 3; ++axis) {
        planes_.push_back(rows[3] + rows[axis]);
        planes_.push_back(rows[3] - rows[axis]);
    }
}

Frustum Frustum::extended(const vec3& towards_light) const {
    Frustum open = *this;
    std::erase_if(open.planes_,
                  [&](const vec4& plane) { return glm::dot(vec3(plane), towards_light) < 0; });
    return open;
}

bool Frustum::touches(const vec3& low, const vec3& high) const {
    return std::ranges::all_of(planes_, [&](const vec4& plane) {
        const vec3 innermost = glm::mix(low, high, glm::greaterThan(vec3(plane), vec3(0)));
        return glm::dot(plane, vec4(innermost, 1)) >= 0;
    });
}

}  // namespace shaderpack
