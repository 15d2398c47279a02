#include <algorithm>

#include <fmt/core.h>

#include "compiler/backend/glsl_features.h"
#include "compiler/lower/varying.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

/// Asks glslang whether a built-in takes the function's own parameters.
bool has_built_in_signature(const Declaration& function, int version, RuleMemory& memory) {
    const Node prototype = function.root().first();
    std::vector<std::string> arguments;
    for (const Node parameter : prototype) {
        if (const Node declarator = parameter.child(NodeKind::Declarator))
            arguments.emplace_back(declarator.symbol().text());
    }
    const std::string text = fmt::format("#version {}\nvoid iris_caller{}{{ {}({}); }}", version,
                                         spell(prototype.tokens().subspan(prototype.token() + 1)),
                                         function.function.text(), join(arguments, ","));
    const auto [entry, is_new] = memory.verdicts.try_emplace(hash_of(text));
    if (is_new) entry.value() = GlslangProgram({text, Stage::Fragment}).errors().empty();
    return entry->second;
}

}  // namespace

void check_redefined_built_ins(const StageView& stage, RuleMemory& memory,
                               Diagnostics& diagnostics) {
    const bool is_refused = !stage.target.accepts(Construct::BuiltInRedefinition);
    if (!is_refused && !stage.target.warns_for_other_drivers) return;
    for (std::uint32_t index = 0; index < stage.written.items.size(); ++index) {
        const Declaration& function = *stage.written.items[index].syntax;
        if (function.kind != NodeKind::Function || !is_built_in_function(function.function))
            continue;
        // Iris deletes a function that nothing calls, which hides the fault until something does.
        const bool reaches_driver = !stage.target.can(Capability::Repairs) ||
                                    is_referenced(stage.written, function.function);
        // Of two redefinitions in one pack, Apple's driver refused `inverse` and took `tanh`.
        const bool is_certain = reaches_driver && function.function == "inverse"_sym;
        if ((!is_certain && !is_refused) ||
            !has_built_in_signature(function, std::min(stage.version, stage.target.gl), memory))
            continue;
        Diagnostic diagnostic =
            warning(Rule::UnportableCode, {},
                    Message("this redefines the built-in function `{}`, which Apple's driver {}",
                            function.function.text(), is_certain ? "refuses" : "may refuse"),
                    "rename it, or remove it and use the built-in");
        if (is_refused && is_certain) diagnostic.severity = Severity::Error;
        point_at(diagnostic, stage.written, {index, function.root().token()}, stage.pack.sources);
        diagnostics.push_back(std::move(diagnostic));
    }
}

}  // namespace shaderpack
