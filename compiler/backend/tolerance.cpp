#include "compiler/backend/tolerance.h"

#include <algorithm>

#include "compiler/backend/glsl_features.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// An error matches if it has both texts. With no construct, every driver accepts it.
struct Tolerance {
    std::string_view subject;
    std::string_view text;
    std::optional<Construct> construct;
};

constexpr Tolerance tolerances[] = {
    {"shared", "can only be a null initializer"},
    {"built-in block redeclaration", "not supported for this version"},
    // `subgroupBroadcast` needs a constant only on the way to SPIR-V.
    {"id", "must be compile-time constant"},
    {"", "Memory coherent qualifier must match"},
    {"", "Memory restrict qualifier must match"},
    {"", "Memory volatile qualifier must match"},
    // Rules report these three where a driver refuses them.
    {"", "Memory readonly qualifier must match"},
    {"", "Memory writeonly qualifier must match"},
    {"format", "image formats must match"},
    {"", "ambiguous", Construct::LooseOverload},
    {"texel offset", "must be compile-time constant", Construct::VariableOffset},
    {"", "global const initializers must be constant", Construct::VariableConstant},
    {":", "sampler", Construct::SamplerChoice},
    {"variable indexing sampler array", "", Construct::SamplerIndex},
};

/// glslang only warns of these.
constexpr std::pair<std::string_view, Construct> fatal_warnings[] = {
    {"type conversion on return values", Construct::ReturnConversion},
    {"last case/default label not followed by statements", Construct::EmptyLastCase},
};

}  // namespace

Constructs tolerated_in(const StageTree& tree, const Target& target) {
    const bool has_420 =
        tree.version >= 420 || enables(tree, "GL_ARB_shading_language_420pack"_sym);
    Constructs tolerated;
    const auto mark = [&](Construct construct, bool applies) {
        if (applies) tolerated.add(construct);
    };
    for (const Construct construct :
         {Construct::EmptyLastCase, Construct::LooseOverload, Construct::VariableOffset,
          Construct::SamplerChoice, Construct::SamplerIndex, Construct::VectorLogic})
        mark(construct, target.accepts(construct));
    mark(Construct::VariableConstant, has_420 && target.accepts(Construct::VariableConstant));
    mark(Construct::ReturnConversion, has_420 || target.accepts(Construct::ReturnConversion));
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
    return std::any_of(std::begin(tolerances), std::end(tolerances), [&](const Tolerance& each) {
        return (each.subject.empty() || error.subject == each.subject) &&
               has_text(error.text, each.text) &&
               (!each.construct || tolerated.has(*each.construct));
    });
}

bool is_vector_logic(const GlslangError& error) {
    return (error.subject == "||" || error.subject == "&&" || error.subject == "!") &&
           has_text(error.text, "vector of bool");
}

}  // namespace shaderpack
