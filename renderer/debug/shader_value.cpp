#include "renderer/debug/shader_value.h"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "compiler/source/text.h"

namespace shaderpack {

ShaderValue ShaderValue::of(const UniformValue& uniform) {
    const UniformType kind = component_type(uniform.type);
    return {
        kind == UniformType::Bool  ? Scalar::Bool
        : kind == UniformType::Int ? Scalar::Int
                                   : Scalar::Float,
        uniform.type == UniformType::Mat3   ? 3
        : uniform.type == UniformType::Mat4 ? 4
                                            : 0,
        {uniform.components.begin(), uniform.components.begin() + component_count(uniform.type)}};
}

std::string ShaderValue::text() const {
    std::vector<std::string> parts;
    for (const double number : components) {
        parts.push_back(scalar == Scalar::Bool    ? fmt::format("{}", number != 0)
                        : std::isnan(number)      ? "NaN"
                        : scalar == Scalar::Float ? fmt::format("{:.6g}", number == 0 ? 0 : number)
                                                  : fmt::format("{:.0f}", number));
    }
    if (parts.size() == 1) return parts.front();
    const std::size_t rows = parts.size() / std::max(columns, 1);
    const std::string_view prefix = scalar == Scalar::Bool   ? "b"
                                    : scalar == Scalar::Int  ? "i"
                                    : scalar == Scalar::Uint ? "u"
                                                             : "";
    const std::string type = columns == 0 ? fmt::format("{}vec{}", prefix, rows)
                             : std::cmp_equal(columns, rows)
                                 ? fmt::format("mat{}", rows)
                                 : fmt::format("mat{}x{}", columns, rows);
    return fmt::format("{}({})", type, join(parts, ", "));
}

bool ShaderValue::is_finite() const {
    return std::ranges::all_of(components, [](double number) { return std::isfinite(number); });
}

}  // namespace shaderpack
