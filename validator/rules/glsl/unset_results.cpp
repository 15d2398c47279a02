#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "compiler/syntax/names.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

/// Whether a caller gives the variable a value first, and so counts on its being left alone.
bool has_fallback(const StageView& stage, const StageView::Function& function,
                  std::uint32_t token) {
    const Name& parameter = name_at(*function.syntax, token);
    return std::ranges::any_of(
        stage.arguments_for(*function.syntax, function.syntax->node(parameter.owner)),
        [](const auto& passed) {
            const auto& [caller, argument] = passed;
            const std::uint32_t local =
                argument.kind() == NodeKind::Name ? Code{caller, argument}.name().local : no_index;
            return local != no_index &&
                   caller->syntax->node(caller->syntax->names[local].declarator)
                       .child(NodeKind::Initializer);
        });
}

void check_parameters(const StageView& stage, const StageView::Function& function) {
    // A function with a result often says through it that its other results mean nothing.
    const Symbol result = function.syntax->root().first().first().symbol();
    std::vector<std::uint32_t> reported;
    for (const EarlyExit& exit : function.notes->early_exits) {
        for (const auto& [token, is_never_set] : exit.variables) {
            const bool is_fault = is_never_set || result == "void"_k ||
                                  (result != "bool"_k && has_fallback(stage, function, token));
            if (!is_fault || contains(reported, token)) continue;
            reported.push_back(token);
            const Site parameter{function.item, token};
            Diagnostic& diagnostic = stage.report(
                parameter,
                warning(Rule::UnsetParameter, {},
                        Message("the `out` parameter `{}` is {}", stage.spelling(parameter),
                                is_never_set ? "never set" : "not set on every path"),
                        "the caller's variable then gets an undefined value; write `inout` to "
                        "leave it as it was"));
            if (!is_never_set)
                stage.relate(diagnostic, {function.item, exit.token}, "it can be unset here");
        }
    }
}

void check_outputs(const StageView& stage, const StageView::Function& main, const EarlyExit& exit) {
    std::vector<std::string> names;
    Site first_use;
    std::ptrdiff_t colours = 0;
    for (const EarlyExit::Variable& variable : exit.variables) {
        const Symbol name = main.syntax->tokens[variable.token];
        const GlobalVariable output = stage.variable(name);
        const bool is_colour = output && output.variables.has_qualifier("out"_k);
        if ((!is_colour && name != "gl_FragDepth"_sym) ||
            stage.use_of(name).is_written_outside_main)
            continue;
        if (names.empty()) first_use = {main.item, variable.token};
        names.push_back(fmt::format("`{}`", stage.spelling({main.item, variable.token})));
        colours += is_colour ? 1 : 0;
    }
    // A path that writes nothing at all is the author's way to skip pixels that nothing will read.
    const auto is_written = [&](const GlobalVariable& output) {
        return stage.use_of(output.declarator.symbol()).is_written;
    };
    if (names.empty() || (colours > 0 && colours == std::count_if(stage.outputs.begin(),
                                                                  stage.outputs.end(), is_written)))
        return;

    const bool at_return = main.syntax->tokens[exit.token] == "return"_k;
    Diagnostic& diagnostic = stage.report(
        at_return ? Site{main.item, exit.token} : first_use,
        warning(
            Rule::UnwrittenOutput, {},
            Message("{} can leave {} unwritten", at_return ? "this `return`" : "`main`",
                    plain_names(names)),
            "the buffer then gets an undefined value; write every output at the start of `main`"));
    if (at_return) stage.relate(diagnostic, first_use, "other paths write it");
}

}  // namespace

void check_unset_results(const StageView& stage) {
    for (const StageView::Function& function : stage.functions) {
        if (!function.can_run) continue;
        if (function.notes->can_end_without_return) {
            const Site name{function.item, function.syntax->root().token()};
            stage.report(
                name,
                warning(Rule::MissingReturn, {},
                        Message("`{}` can reach its end without a `return`", stage.spelling(name)),
                        "the caller then gets an undefined value; add a `return` at the end"));
        }
        if (function.syntax->function != "main"_k) {
            check_parameters(stage, function);
        } else if (stage.tree.stage == Stage::Fragment) {
            for (const EarlyExit& exit : function.notes->early_exits)
                check_outputs(stage, function, exit);
        }
    }
}

}  // namespace shaderpack
