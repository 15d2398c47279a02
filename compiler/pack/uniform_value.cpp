#include "compiler/pack/uniform_value.h"

namespace shaderpack {
namespace {

struct TypeRow {
    std::string_view name;
    int count;
    UniformType component;
};

using enum UniformType;

// In the order of UniformType.
constexpr TypeRow type_rows[] = {
    {"bool", 1, Bool},  {"int", 1, Int},    {"float", 1, Float}, {"vec2", 2, Float},
    {"vec3", 3, Float}, {"vec4", 4, Float}, {"ivec2", 2, Int},   {"ivec3", 3, Int},
    {"ivec4", 4, Int},  {"mat3", 9, Float}, {"mat4", 16, Float},
};

const TypeRow& row_of(UniformType type) {
    return type_rows[static_cast<std::size_t>(type)];
}

}  // namespace

std::string_view to_string(UniformType type) {
    return row_of(type).name;
}

std::optional<UniformType> parse_uniform_type(std::string_view glsl_name) {
    for (const TypeRow& row : type_rows) {
        if (row.name == glsl_name) return static_cast<UniformType>(&row - type_rows);
    }
    return std::nullopt;
}

int component_count(UniformType type) {
    return row_of(type).count;
}

UniformType component_type(UniformType type) {
    return row_of(type).component;
}

}  // namespace shaderpack
