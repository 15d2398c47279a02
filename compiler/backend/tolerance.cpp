#include "compiler/backend/tolerance.h"

#include <algorithm>

#include "compiler/backend/glsl_features.h"
#include "compiler/backend/plain_words.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"

namespace shaderpack {
namespace {

bool is_single_number(std::string_view type) {
    return contains(std::array{"float", "int", "uint", "double", "float16_t"}, type);
}

bool is_many_numbers(std::string_view type) {
    return (has_text(type, "vec") || has_text(type, "mat")) && !type.starts_with('b') &&
           !has_text(type, "[");
}

bool is_one_and_many(std::string_view left, std::string_view right) {
    return (is_single_number(left) && is_many_numbers(right)) ||
           (is_many_numbers(left) && is_single_number(right));
}

bool converts_matrix_to_float(const GlslangError& error) {
    const auto [from, to] = quoted_types(error.text);
    return has_text(error.text, "cannot convert") && from.starts_with("mat") &&
           is_many_numbers(from) && to == "float";
}

bool copies_sampler(const GlslangError& error) {
    const auto [from, to] = quoted_types(error.text);
    return has_text(error.text, "cannot convert") && from == to &&
           (has_text(from, "sampler") || has_text(from, "image"));
}

/// An error matches if it has both texts, and the last two types that it quotes fit. With no
/// construct, every driver accepts it.
struct Tolerance {
    std::string_view subject;
    std::string_view text;
    std::optional<Construct> construct;
    bool (*fit)(std::string_view, std::string_view) = nullptr;
};

constexpr Tolerance tolerances[] = {
    {"shared", "can only be a null initializer"},
    {"built-in block redeclaration", "not supported for this version"},
    {"early_fragment_tests", "not supported for this version"},
    // `subgroupBroadcast` needs a constant only on the way to SPIR-V.
    {"id", "must be compile-time constant"},
    // Rules report these where a driver refuses them.
    {"", "Memory coherent qualifier must match"},
    {"", "Memory restrict qualifier must match"},
    {"", "Memory volatile qualifier must match"},
    {"", "Memory readonly qualifier must match"},
    {"", "Memory writeonly qualifier must match"},
    {"", "Layout location qualifier must match"},
    {"format", "image formats must match"},
    {"binding", "not supported for this version", Construct::EarlyBinding},
    {"arrays of arrays", "not supported for this version", Construct::EarlyNestedArray},
    {"", "ambiguous function signature", Construct::LooseOverload},
    {"texel offset", "must be compile-time constant", Construct::VariableOffset},
    {"", "global const initializers must be constant", Construct::VariableConstant},
    {":", "sampler", Construct::SamplerChoice},
    {"variable indexing sampler array", "", Construct::SamplerIndex},
    {"switch", "not followed by statements", Construct::EmptyLastCase},
    {"out", "cannot be a matrix", Construct::MatrixOutput},
    {".length() on vectors and matrices", "", Construct::VectorLength},
    {"==", "wrong operand types", Construct::ScalarComparison, is_one_and_many},
    {"!=", "wrong operand types", Construct::ScalarComparison, is_one_and_many},

};

/// glslang only warns of these.
constexpr std::pair<std::string_view, Construct> fatal_warnings[] = {
    {"type conversion on return values", Construct::ReturnConversion},
    {"last case/default label not followed by statements", Construct::EmptyLastCase},
};

}  // namespace

Constructs tolerated_in(const StageTree& tree, const Target& target, int written_version) {
    const bool has_420 =
        written_version >= 420 || enables(tree, "GL_ARB_shading_language_420pack"_sym);
    Constructs tolerated = target.accepted;
    tolerated.set(Construct::VariableConstant,
                  has_420 && target.accepts(Construct::VariableConstant));
    if (has_420) tolerated.set(Construct::ReturnConversion);
    if (written_version < 440) tolerated.set(Construct::EmptyLastCase, false);
    tolerated.set(Construct::EarlyNestedArray,
                  tree.version < 430 && enables(tree, "GL_ARB_arrays_of_arrays"_sym));
    tolerated.set(Construct::EarlyBinding,
                  !has_420 && (enables(tree, "GL_ARB_shader_storage_buffer_object"_sym) ||
                               enables(tree, "GL_ARB_shader_atomic_counters"_sym)));
    const bool is_bindless = enables(tree, "GL_ARB_bindless_texture"_sym);
    tolerated.set(Construct::SamplerVariable, is_bindless);
    if (is_bindless) tolerated.set(Construct::SamplerChoice);
    return tolerated;
}

bool has_fatal_warning(std::string_view log, Constructs tolerated) {
    return std::ranges::any_of(fatal_warnings, [&](const auto& warning) {
        return has_text(log, warning.first) && !tolerated.has(warning.second);
    });
}

bool is_tolerated(const GlslangError& error, Constructs tolerated) {
    // glslang's linker puts the varyings of all stages in one scope.
    if (error.text.starts_with("Anonymous member name"))
        return !has_text(error.text, "uniform") && !has_text(error.text, "buffer");
    // From GLSL 400 NVIDIA's driver chooses among the pack's own functions as glslang does.
    if (has_text(error.text, "ambiguous best"))
        return tolerated.has(Construct::LooseOverload) &&
               is_built_in_function(Symbol::intern(error.subject));
    return std::ranges::any_of(tolerances, [&](const Tolerance& each) {
        if ((!each.subject.empty() && error.subject != each.subject) ||
            !has_text(error.text, each.text) || (each.construct && !tolerated.has(*each.construct)))
            return false;
        const auto [first, second] = quoted_types(error.text);
        return each.fit == nullptr || each.fit(first, second);
    });
}

bool is_vector_logic(const GlslangError& error) {
    if (!has_text(error.text, "vector of bool")) return false;
    const auto [left, right] = quoted_types(error.text);
    return error.subject == "!" ||
           ((error.subject == "||" || error.subject == "&&") && left == right);
}

bool excuses_statement(const GlslangError& error, Constructs tolerated) {
    return (tolerated.has(Construct::VectorLogic) && is_vector_logic(error)) ||
           (tolerated.has(Construct::MatrixAsScalar) && converts_matrix_to_float(error)) ||
           (tolerated.has(Construct::SamplerVariable) && copies_sampler(error)) ||
           (tolerated.has(Construct::MixedSwizzle) &&
            has_text(error.text, "not from the same set"));
}

}  // namespace shaderpack
