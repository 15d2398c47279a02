#include "compiler/pack/expression_functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace shaderpack {
namespace {

using enum ExpressionFunction::Accepts;
using enum ExpressionFunction::Form;
using enum UniformType;
using Args = std::span<const double>;

constexpr int scalars = Ints | Floats;
constexpr int numbers = scalars | Vectors | IntVectors;
constexpr int no_float_vectors = scalars | IntVectors;

double truth(bool value) {
    return value ? 1 : 0;
}

double to_radians(Args a) {
    return a[0] * std::numbers::pi / 180;
}

double to_degrees(Args a) {
    return a[0] * 180 / std::numbers::pi;
}

double sign_of(Args a) {
    return truth(a[0] > 0) - truth(a[0] < 0);
}

double angle_of(Args a) {
    return std::atan2(a[0], a[1]);
}

double is_among_rest(Args a) {
    return truth(std::find(a.begin() + 1, a.end(), a[0]) != a.end());
}

constexpr ExpressionFunction function_rows[] = {
    {"-", 1, 1, numbers, [](Args a) { return -a[0]; }},
    {"!", 1, 1, Bools, [](Args a) { return 1 - a[0]; }},
    {"+", 2, 2, numbers, [](Args a) { return a[0] + a[1]; }},
    {"-", 2, 2, numbers, [](Args a) { return a[0] - a[1]; }},
    {"*", 2, 2, numbers, [](Args a) { return a[0] * a[1]; }},
    {"/", 2, 2, Floats | Vectors, [](Args a) { return a[0] / a[1]; }},
    {"%", 2, 2, no_float_vectors, [](Args a) { return std::fmod(a[0], a[1]); }},
    {"==", 2, 2, scalars | Bools, [](Args a) { return truth(a[0] == a[1]); }, Bool},
    {"!=", 2, 2, scalars | Bools, [](Args a) { return truth(a[0] != a[1]); }, Bool},
    {"<", 2, 2, scalars, [](Args a) { return truth(a[0] < a[1]); }, Bool},
    {">", 2, 2, scalars, [](Args a) { return truth(a[0] > a[1]); }, Bool},
    {"<=", 2, 2, scalars, [](Args a) { return truth(a[0] <= a[1]); }, Bool},
    {">=", 2, 2, scalars, [](Args a) { return truth(a[0] >= a[1]); }, Bool},
    {"&&", 2, 2, Bools, [](Args a) { return std::min(a[0], a[1]); }},
    {"||", 2, 2, Bools, [](Args a) { return std::max(a[0], a[1]); }},
    {"torad", 1, 1, Floats, to_radians},
    {"radians", 1, 1, Floats, to_radians},
    {"todeg", 1, 1, Floats, to_degrees},
    {"degrees", 1, 1, Floats, to_degrees},
    {"sin", 1, 1, Floats, [](Args a) { return std::sin(a[0]); }},
    {"cos", 1, 1, Floats, [](Args a) { return std::cos(a[0]); }},
    {"tan", 1, 1, Floats, [](Args a) { return std::tan(a[0]); }},
    {"asin", 1, 1, Floats, [](Args a) { return std::asin(a[0]); }},
    {"acos", 1, 1, Floats, [](Args a) { return std::acos(a[0]); }},
    {"atan", 1, 1, Floats, [](Args a) { return std::atan(a[0]); }},
    {"atan", 2, 2, Floats, angle_of},
    {"atan2", 2, 2, Floats, angle_of},
    {"pow", 2, 2, Floats, [](Args a) { return std::pow(a[0], a[1]); }},
    {"exp", 1, 1, Floats, [](Args a) { return std::exp(a[0]); }},
    {"exp2", 1, 1, Floats, [](Args a) { return std::exp2(a[0]); }},
    {"exp10", 1, 1, Floats, [](Args a) { return std::pow(10.0, a[0]); }},
    {"log", 1, 1, Floats, [](Args a) { return std::log(a[0]); }},
    {"log", 2, 2, Floats, [](Args a) { return std::log(a[1]) / std::log(a[0]); }},
    {"log2", 1, 1, Floats, [](Args a) { return std::log2(a[0]); }},
    {"log10", 1, 1, Floats, [](Args a) { return std::log10(a[0]); }},
    {"sqrt", 1, 1, Floats, [](Args a) { return std::sqrt(a[0]); }},
    {"abs", 1, 1, numbers, [](Args a) { return std::abs(a[0]); }},
    {"sign", 1, 1, Floats, sign_of},
    {"signum", 1, 1, Floats, sign_of},
    {"floor", 1, 1, Floats | Vectors, [](Args a) { return std::floor(a[0]); }, Int},
    {"ceil", 1, 1, Floats | Vectors, [](Args a) { return std::ceil(a[0]); }, Int},
    {"frac", 1, 1, Floats, [](Args a) { return a[0] - std::floor(a[0]); }},
    {"min", 2, 16, numbers, [](Args a) { return std::ranges::min(a); }},
    {"max", 2, 16, numbers, [](Args a) { return std::ranges::max(a); }},
    {"clamp", 3, 3, numbers, [](Args a) { return std::max(a[1], std::min(a[2], a[0])); }},
    {"mix", 3, 3, Floats, [](Args a) { return a[0] + (a[1] - a[0]) * a[2]; }},
    {"edge", 2, 2, no_float_vectors, [](Args a) { return truth(a[1] >= a[0]); }},
    {"fmod", 2, 2, no_float_vectors, [](Args a) { return a[0] - a[1] * std::floor(a[0] / a[1]); }},
    {"toInt", 1, 1, Floats, [](Args a) { return std::trunc(a[0]); }, Int},
    {"toFloat", 1, 1, Ints, [](Args a) { return a[0]; }, Float},
    {"between", 3, 3, scalars, [](Args a) { return truth(a[0] >= a[1] && a[0] <= a[2]); }, Bool},
    {"equals", 2, 2, scalars | Bools, is_among_rest, Bool},
    {"equals", 3, 3, Floats, [](Args a) { return truth(std::abs(a[0] - a[1]) <= a[2]); }, Bool},
    {"in", 2, 32, Floats, is_among_rest, Bool},
    {"vec2", 2, 2, Floats, nullptr, Vec2, Constructor},
    {"vec3", 3, 3, Floats, nullptr, Vec3, Constructor},
    {"vec4", 4, 4, Floats, nullptr, Vec4, Constructor},
    {"ivec2", 2, 2, Ints, nullptr, IVec2, Constructor},
    {"ivec3", 3, 3, Ints, nullptr, IVec3, Constructor},
    {"ivec4", 4, 4, Ints, nullptr, IVec4, Constructor},
    {"if", 3, 3, numbers | Bools, nullptr, {}, If},
    {"if", 5, 33, scalars | Bools, nullptr, {}, If},
    {"smooth", 1, 4, Floats, nullptr, {}, Smooth},
    {"random", 0, 0, Floats, nullptr, Float, Random},
    {"random", 2, 2, Floats, nullptr, Float, Random},
    {"randomInt", 0, 2, Ints, nullptr, Int, Random},
};

}  // namespace

std::span<const ExpressionFunction> expression_functions() {
    return function_rows;
}

}  // namespace shaderpack
