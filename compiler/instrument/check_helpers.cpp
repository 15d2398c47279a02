#include "compiler/instrument/check_helpers.h"

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "compiler/syntax/built_in_results.h"

namespace shaderpack {
namespace {

/// From the GLSL specification's sections on angle, exponential and common functions.
struct Domain {
    std::string_view names;
    std::size_t arity;
    std::string_view is_undefined;  ///< For operands `a` and `b`.
    bool is_exact = false;          ///< Drivers follow IEEE 754 here.
};

constexpr Domain domains[] = {
    {"pow", 2, "a < 0.0f || (a == 0.0f && b == 0.0f)"},
    {"sqrt inversesqrt", 1, "a < 0.0f", true},
    {"log log2", 1, "a < 0.0f"},
    {"asin acos atanh", 1, "abs(a) > 1.0f"},
    {"acosh", 1, "a < 1.0f"},
    {"atan", 2, "a == 0.0f && b == 0.0f"},
    {"mod", 2, "b == 0.0f || !shaderpack_is_finite(a)"},
    {"sin cos tan fract", 1, "!shaderpack_is_finite(a)"},
    {"exp exp2 sinh cosh tanh asinh atan", 1, "false"},
};

/// `pattern` once for each of `count` letters, with commas between.
std::string for_letters(std::string_view letters, std::size_t count,
                        const std::function<std::string(char)>& pattern) {
    std::vector<std::string> parts;
    for (const char letter : letters.substr(0, count)) parts.push_back(pattern(letter));
    return join(parts, ", ");
}

}  // namespace

std::string type_name(const ValueType& type) {
    const std::string_view scalar = type.is_float()              ? "float"
                                    : type.scalar == Scalar::Int ? "int"
                                                                 : "uint";
    if (type.size == 1) return std::string(scalar);
    return fmt::format("{}vec{}", scalar.substr(0, type.is_float() ? 0 : 1), type.size);
}

std::string CheckHelpers::for_built_in(Symbol function, std::size_t arity, const ValueType& result,
                                       bool explains) {
    const std::string_view name = function.text();
    if (name == "clamp" || name == "smoothstep") return for_type(name, result, arity);
    if (name == "normalize" && explains) {
        add(
            fmt::format("{0} shaderpack_normalize({0} a, uint site) {{ return a * "
                        "shaderpack_normalizer(dot(a, a), site); }}",
                        type_name(result)));
        return "shaderpack_normalize";
    }
    for (const Domain& domain : domains) {
        if (domain.arity != arity || find_whole_word(domain.names, name).empty() ||
            (domain.is_exact && !explains))
            continue;
        add(
            fmt::format("float shaderpack_{0}({1}, uint site) {{ return "
                        "shaderpack_result({0}({2}), {3}, a, {4}, site); }}",
                        name, arity == 1 ? "float a" : "float a, float b",
                        arity == 1 ? "a" : "a, b", domain.is_undefined, arity == 1 ? "0.0f" : "b"));
        return for_type(name, result, arity);
    }
    return {};
}

std::string CheckHelpers::for_type(std::string_view name, const ValueType& type, std::size_t arity,
                                   bool takes_site) {
    std::string function = fmt::format("shaderpack_{}", name);
    if (type.size == 1) return function;
    const std::string vector = type_name(type);
    const auto parameter = [&](char letter) { return fmt::format("{} {}", vector, letter); };
    const auto call = [&](char axis) {
        const auto operand = [&](char letter) { return fmt::format("{}.{}", letter, axis); };
        return fmt::format("{}({}{})", function, for_letters("abc", arity, operand),
                           takes_site ? ", site" : "");
    };
    add(fmt::format("{0} {1}({2}{3}) {{ return {0}({4}); }}", vector, function,
                    for_letters("abc", arity, parameter), takes_site ? ", uint site" : "",
                    for_letters("xyzw", type.size, call)));
    return function;
}

std::string CheckHelpers::for_fetch(Symbol sampler, bool has_offset) {
    if (!sampler.text().ends_with('D')) return {};
    const ValueType texture{.opaque = sampler};
    const ValueType place = built_in_result("textureSize"_sym, {&texture, 1});
    std::string misses;
    for (int axis = 0; axis < place.size; ++axis) {
        const std::string part = place.size == 1 ? "" : fmt::format("[{}]", axis);
        misses += fmt::format(
            "if (shaderpack_misses(at{0}, size{0}, site)) texel += texel.wxyz + {1}(1);", part,
            type_name(built_in_result("texelFetch"_sym, {&texture, 1})));
    }
    const std::string coordinates = type_name(place);
    add(fmt::format(
        "{0} shaderpack_fetch({1} from, {2} at, int level, {3} uint site) {{ {4} {2} size = "
        "textureSize(from, level); {0} texel = texelFetch(from, at, level); {5} return texel; }}",
        type_name(built_in_result("texelFetch"_sym, {&texture, 1})), sampler.text(), coordinates,
        has_offset ? coordinates + " offset," : "", has_offset ? "at += offset;" : "", misses));
    return "shaderpack_fetch";
}

void CheckHelpers::add(std::string function) {
    if (const auto [added, is_new] = added_.insert(std::move(function)); is_new) code_ += *added;
}

}  // namespace shaderpack
