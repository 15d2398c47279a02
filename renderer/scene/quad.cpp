#include "renderer/scene/quad.h"

namespace shaderpack {

bool Quad::has_area() const {
    return glm::length(glm::cross(positions[2] - positions[0], positions[3] - positions[1])) >
           1e-7F;
}

vec3 Quad::normal() const {
    return glm::normalize(glm::cross(positions[2] - positions[0], positions[3] - positions[1]));
}

vec4 Quad::tangent() const {
    const vec3 edge1 = positions[1] - positions[0];
    const vec3 edge2 = positions[2] - positions[0];
    const vec2 step1 = uvs[1] - uvs[0];
    const vec2 step2 = uvs[2] - uvs[0];
    const float area = step1.x * step2.y - step2.x * step1.y;
    if (area == 0) return {0, 1, 0, 1};
    const vec3 along_u = glm::normalize((step2.y * edge1 - step1.y * edge2) / area);
    const vec3 along_v = (step1.x * edge2 - step2.x * edge1) / area;
    return {along_u, glm::dot(along_v, glm::cross(along_u, normal())) < 0 ? -1 : 1};
}

Quad Quad::transformed(const mat4& matrix) const {
    Quad result = *this;
    for (vec3& position : result.positions) position = matrix * vec4(position, 1);
    return result;
}

Quad Quad::reversed() const {
    return {{positions[3], positions[2], positions[1], positions[0]},
            {uvs[3], uvs[2], uvs[1], uvs[0]}};
}

Quad Quad::mapped(const vec2& origin, const vec2& size) const {
    Quad result = *this;
    for (vec2& uv : result.uvs) uv = origin + uv * size;
    return result;
}

std::optional<Face> face_named(std::string_view name) {
    for (const Face face : all_faces) {
        if (name == face_names[face]) return face;
    }
    return std::nullopt;
}

Face nearest_face(const vec3& direction) {
    return *std::ranges::max_element(
        all_faces, {}, [&](Face face) { return glm::dot(direction, vec3(face_steps[face])); });
}

vec2 projected_uv(const vec3& point, Face face) {
    const float down = 1 - point.y;
    const vec2 uvs[6] = {{point.x, 1 - point.z}, {point.x, point.z}, {1 - point.x, down},
                         {point.x, down},        {point.z, down},    {1 - point.z, down}};
    return uvs[face];
}

Quad box_face(const vec3& low, const vec3& high, Face face) {
    // For each corner, bits for the high side on x, y and z.
    constexpr unsigned corners[6][4] = {{0b001, 0b000, 0b100, 0b101}, {0b010, 0b011, 0b111, 0b110},
                                        {0b110, 0b100, 0b000, 0b010}, {0b011, 0b001, 0b101, 0b111},
                                        {0b010, 0b000, 0b001, 0b011}, {0b111, 0b101, 0b100, 0b110}};
    Quad quad;
    for (int corner = 0; corner < 4; ++corner) {
        const unsigned bits = corners[face][corner];
        quad.positions[corner] = glm::mix(low, high, glm::bvec3(bits & 4U, bits & 2U, bits & 1U));
        quad.uvs[corner] = projected_uv(quad.positions[corner], face);
    }
    return quad;
}

}  // namespace shaderpack
