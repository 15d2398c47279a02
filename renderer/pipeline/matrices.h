#pragma once

#include "renderer/scene/atmosphere.h"

namespace shaderpack {

inline constexpr float near_plane = 0.05F;

/// `gbufferModelView`: rotation only, as there is no view bobbing.
mat4 view_matrix(const CameraPose& camera);

mat4 perspective_matrix(float fov_degrees, float aspect, float near, float far);

/// `shadowAngle`: the sun's angle by day and the moon's by night.
float shadow_angle_of(const Atmosphere& air);

/// The view along the light, from the camera. It moves in steps of `interval` blocks, so that edges
/// do not crawl.
mat4 shadow_view_matrix(float shadow_angle, float sun_path_rotation, float interval,
                        const dvec3& camera);

/// Decides which boxes, given from the camera, can show in a view.
class Frustum {
public:
    explicit Frustum(const mat4& view_projection);

    /// Also keeps what can throw a shadow into the view, when light comes from `towards_light`.
    Frustum extended(const vec3& towards_light) const;

    bool touches(const vec3& low, const vec3& high) const;

private:
    std::vector<vec4> planes_;  ///< Facing inwards.
};

}  // namespace shaderpack
