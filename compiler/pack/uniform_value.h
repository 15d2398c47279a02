#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace shaderpack {

/// The types that built-in and custom uniforms can have.
enum class UniformType : std::uint8_t {
    Bool,
    Int,
    Float,
    Vec2,
    Vec3,
    Vec4,
    IVec2,
    IVec3,
    IVec4,
    Mat3,
    Mat4,
};

/// The type's name in GLSL.
std::string_view to_string(UniformType type);
std::optional<UniformType> parse_uniform_type(std::string_view glsl_name);

int component_count(UniformType type);

/// Bool, Int or Float: the type of one component.
UniformType component_type(UniformType type);

struct UniformValue {
    UniformType type = UniformType::Float;
    /// Matrices are stored column by column. A double holds any GLSL int or float exactly.
    std::array<double, 16> components{};
};

}  // namespace shaderpack
