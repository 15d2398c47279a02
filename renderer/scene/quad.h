#pragma once

#include <array>
#include <optional>

#include "renderer/world/world.h"

namespace shaderpack {

/// Corners run counter-clockwise seen from the front, from the texture's top left.
struct Quad {
    std::array<vec3, 4> positions;
    std::array<vec2, 4> uvs = {vec2(0, 0), vec2(0, 1), vec2(1, 1), vec2(1, 0)};

    bool has_area() const;
    vec3 normal() const;
    /// Along +u; w is the handedness, as in `at_tangent`.
    vec4 tangent() const;
    vec2 mid_uv() const { return (uvs[0] + uvs[1] + uvs[2] + uvs[3]) / 4.0F; }

    Quad transformed(const mat4& matrix) const;
    /// The same quad seen from behind.
    Quad reversed() const;
    /// With UVs from 0 to 1 moved into the rectangle that starts at `origin`.
    Quad mapped(const vec2& origin, const vec2& size) const;
    /// Showing the whole of a rectangle.
    Quad showing(const vec2& origin, const vec2& size) const {
        return Quad{positions}.mapped(origin, size);
    }
};

inline constexpr Face all_faces[] = {Down, Up, North, South, West, East};

inline constexpr const char* face_names[] = {"down", "up", "north", "south", "west", "east"};

std::optional<Face> face_named(std::string_view name);
Face nearest_face(const vec3& direction);

/// Applies a turn about the middle of a block.
inline mat4 about_center(const mat4& turn) {
    return translation(vec3(0.5F)) * turn * translation(vec3(-0.5F));
}

/// The UV that a block model gives a point when it does not say.
vec2 projected_uv(const vec3& point, Face face);

/// One face of a box, with the game's corner order and the UVs that it gives a block model.
Quad box_face(const vec3& low, const vec3& high, Face face);

}  // namespace shaderpack
