#pragma once

#include <array>

#include "renderer/world/world.h"

namespace shaderpack {

/// Corners run counter-clockwise seen from the front, from the texture's top left.
struct Quad {
    std::array<vec3, 4> positions;
    std::array<vec2, 4> uvs = {vec2(0, 0), vec2(0, 1), vec2(1, 1), vec2(1, 0)};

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

/// One face of a box, with the game's corner order and the UVs that it gives a block model.
Quad box_face(const vec3& low, const vec3& high, Face face);

}  // namespace shaderpack
