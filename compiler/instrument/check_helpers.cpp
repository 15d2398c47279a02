#include "compiler/instrument/check_helpers.h"

#include <fmt/core.h>

#include "compiler/instrument/runtime.h"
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
    {"pow", 2, "bvecN(uvecN(lessThan(a, vecN(0))) | uvecN(equal(abs(a) + abs(b), vecN(0))))"},
    {"sqrt inversesqrt", 1, "lessThan(a, vecN(0))", true},
    {"log log2", 1, "lessThan(a, vecN(0))"},
    {"asin acos atanh", 1, "greaterThan(abs(a), vecN(1))"},
    {"acosh", 1, "lessThan(a, vecN(1))"},
    {"atan", 2, "equal(abs(a) + abs(b), vecN(0))"},
    {"mod", 2, "bvecN(uvecN(equal(b, vecN(0))) | uvecN(isinf(a)))"},
    {"sin cos tan fract", 1, "isinf(a)"},
    {"exp exp2 sinh cosh tanh asinh atan", 1, "bvecN(false)"},
};

/// The paragraph that has `shaderpack_NAME(` in its first line of code.
std::string_view template_named(std::string_view name) {
    static const std::string templates = runtime_glsl("check_templates");
    const std::size_t start =
        templates.rfind('\n', templates.find(fmt::format("shaderpack_{}(", name)));
    return std::string_view(templates).substr(start, templates.find("\n\n", start) - start);
}

std::string macro_named(std::string_view name) {
    const std::string_view paragraph = template_named(name);
    return std::string(paragraph.substr(paragraph.find('(') + 1));
}

}  // namespace

std::string type_name(const ValueType& type) {
    const std::string_view scalar = type.is_float()              ? "float"
                                    : type.scalar == Scalar::Int ? "int"
                                                                 : "uint";
    if (type.size == 1) return std::string(scalar);
    return fmt::format("{}vec{}", scalar.substr(0, type.is_float() ? 0 : 1), type.size);
}

Helper CheckHelpers::add_template(std::string_view name, std::string_view written_as,
                                  ValueType type, Words words) {
    const std::string pick = type.size == 1 ? ".x" : "";
    type.size = std::max(type.size, 2);
    Helper helper{fmt::format("shaderpack_{}", written_as), type_name(type) + '(', pick};
    if (!added_.insert(helper.name + helper.cast).second) return helper;
    // Each may bring in those after it.
    words.insert(words.end(),
                 {{"JUDGE", explains_ ? macro_named("JUDGE") : ""},
                  {"SOARS", name == "divide" ? macro_named("SOARS") : "uvecN(0u)"},
                  {"STRAY", macro_named("STRAY")},
                  {"NOTE", explains_ ? macro_named("NOTE") : ""},
                  {"ARMED", explains_ ? "site - shaderpack_trial.x < shaderpack_trial.y" : "true"},
                  {"STRICT", explains_ ? "(shaderpack_trial.w & 1u)" : "0u"},
                  {"gvecN", type_name(type)},
                  {"xyzN", std::string("xyzw", type.size)},
                  {"N", std::to_string(type.size)}});
    std::string text(template_named(name));
    for (const auto& [word, meaning] : words) {
        for (std::size_t at = 0; (at = text.find(word, at)) != std::string::npos;
             at += meaning.size())
            text.replace(at, word.size(), meaning);
    }
    code_ += text;
    return helper;
}

Helper CheckHelpers::for_type(std::string_view name, const ValueType& type) {
    return add_template(name, name, type, {});
}

Helper CheckHelpers::for_built_in(std::string_view function, std::size_t arity,
                                  const ValueType& type) {
    if (function == "clamp" || function == "smoothstep" ||
        (function == "normalize" && explains_ && type.size > 1))
        return for_type(function, type);
    for (const Domain& domain : domains) {
        if (domain.arity != arity || find_whole_word(domain.names, function).empty() ||
            (domain.is_exact && !explains_))
            continue;
        const std::string name = fmt::format("{}_of_{}", function, arity);
        return add_template("FUNCTION", name, type,
                            {{"FUNCTION", name},
                             {"CALL", fmt::format("{}({})", function, arity == 1 ? "a" : "a, b")},
                             {"UNDEFINED", std::string(domain.is_undefined)}});
    }
    return {};
}

Helper CheckHelpers::for_fetch(Symbol sampler, bool has_offset) {
    if (!sampler.text().ends_with('D')) return {};
    const ValueType texture{.opaque = sampler};
    const ValueType place = built_in_result("textureSize"_sym, {&texture, 1});
    const std::string coordinates = type_name(place);
    const Helper miss = for_type("miss", place);
    // Filters reach a little past the edge, where drivers give zero: what counts is how that
    // differs from the edge itself. Farther out, anything that uses the texel is wrong.
    const std::string function = fmt::format(
        "{0} shaderpack_fetch({1} from, {2} at, int level, {3} uint site) {{ {4}"
        "{2} size = textureSize(from, level); float miss = length(shaderpack_miss({5}at), "
        "{5}size), site) * 1.0f);"
        "{0} texel = texelFetch(from, shaderpack_explains ? clamp(at, {2}(0), size - 1) : at, "
        "level);"
        "return miss == 0.0f ? texel : miss < 12.0f ? {0}(0) : texel + texel.wxyz + {0}(1); }}",
        type_name(built_in_result("texelFetch"_sym, {&texture, 1})), sampler.text(), coordinates,
        has_offset ? coordinates + " offset," : "", has_offset ? "at += offset;" : "", miss.cast);
    if (added_.insert(function).second) code_ += function;
    return {"shaderpack_fetch"};
}

}  // namespace shaderpack
