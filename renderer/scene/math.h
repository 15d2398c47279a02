#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

namespace shaderpack {

using glm::dvec3;
using glm::ivec2;
using glm::ivec3;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;

/// 0xRRGGBB as components from 0 to 1.
inline vec3 hex_color(std::uint32_t rgb) {
    return vec3((rgb >> 16U) & 255U, (rgb >> 8U) & 255U, rgb & 255U) / 255.0F;
}

inline float saturate(float value) {
    return glm::clamp(value, 0.0F, 1.0F);
}

/// Right-handed, about a coordinate axis. Quarter turns are exact, so that a sun that is overhead
/// is not off by a rounding error.
inline mat4 rotation_about(const vec3& axis, float degrees) {
    mat4 matrix = glm::rotate(mat4(1), glm::radians(degrees), axis);
    if (std::fmod(degrees, 90.0F) != 0) return matrix;
    for (int column = 0; column < 3; ++column) matrix[column] = glm::round(matrix[column]) + 0.0F;
    return matrix;
}
inline mat4 rotate_x(float degrees) {
    return rotation_about({1, 0, 0}, degrees);
}
inline mat4 rotate_y(float degrees) {
    return rotation_about({0, 1, 0}, degrees);
}
inline mat4 rotate_z(float degrees) {
    return rotation_about({0, 0, 1}, degrees);
}
inline mat4 translation(const vec3& offset) {
    return glm::translate(mat4(1), offset);
}
inline mat4 scaling(const vec3& factors) {
    return glm::scale(mat4(1), factors);
}

/// Calls `visit(cell)` for every cell from `low` to `high`, both included.
template <typename Visit>
void for_each_cell(const ivec3& low, const ivec3& high, Visit visit) {
    for (int x = low.x; x <= high.x; ++x) {
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = low.y; y <= high.y; ++y) visit(ivec3(x, y, z));
        }
    }
}

}  // namespace shaderpack
