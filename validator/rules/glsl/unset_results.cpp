#include <algorithm>

#include <fmt/core.h>

#include "compiler/findings/edits.h"
#include "compiler/source/text.h"
#include "compiler/syntax/names.h"
#include "validator/rules/glsl/glsl_rules.h"
#include "validator/rules/glsl/preprocessor_rules.h"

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

/// Whether a caller names its variable anywhere but in the declaration and the call.
bool is_result_used(const StageView& stage, const StageView::Function& function,
                    std::uint32_t token) {
    const Name& parameter = name_at(*function.syntax, token);
    return std::ranges::any_of(
        stage.arguments_for(*function.syntax, function.syntax->node(parameter.owner)),
        [](const auto& passed) {
            const auto& [caller, argument] = passed;
            const Code variable{caller, argument};
            if (argument.kind() != NodeKind::Name || variable.name().local == no_index ||
                variable.parameter())
                return true;
            return std::ranges::count(caller->syntax->names, variable.name().local, &Name::local) >
                   1;
        });
}

/// As `if (mode == 2) return ...;`, the last of a row of cases.
bool ends_in_a_case(Node body) {
    Node last;
    for (const Node statement : body) last = statement;
    while (last && last.kind() == NodeKind::If && last.first().next().next())
        last = last.first().next().next();
    const auto is_case = [](Node statement) {
        return statement.kind() == NodeKind::If && statement.first().symbol() == "=="_k;
    };
    if (!last || !is_case(last)) return false;
    for (const Node statement : body) {
        if (statement != last && is_case(statement) &&
            std::ranges::equal(statement.first().first().tokens(), last.first().first().tokens()))
            return true;
    }
    return false;
}

/// Whether an exit has set an `out` parameter that can say that the others mean nothing.
bool sets_a_flag(const Declaration& function, const EarlyExit& exit) {
    return std::ranges::any_of(function.names, [&](const Name& name) {
        if (name.role != Name::Role::DeclaresParameter) return false;
        const Node parameter = function.node(name.owner);
        const auto is_it = [&](const EarlyExit::Variable& unset) {
            return name_at(function, unset.token).owner == name.owner;
        };
        return parameter.has_qualifier("out"_k) &&
               (parameter.first().symbol() == "bool"_k || parameter.first().symbol() == "int"_k) &&
               std::ranges::none_of(exit.variables, is_it);
    });
}

void check_parameters(const StageView& stage, const StageView::Function& function) {
    // A function with a result often says through it that its other results mean nothing.
    const Symbol result = function.syntax->root().first().first().symbol();
    std::vector<std::uint32_t> reported;
    for (const EarlyExit& exit : function.notes->early_exits) {
        for (const auto& [token, is_never_set] : exit.variables) {
            const bool is_fault = is_never_set ||
                                  (result == "void"_k && !sets_a_flag(*function.syntax, exit)) ||
                                  (result != "bool"_k && has_fallback(stage, function, token));
            if (!is_fault || contains(reported, token) || !is_result_used(stage, function, token))
                continue;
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
            diagnostic.cause =
                cause_at(place_of(stage.tree, {function.item, 0}, stage.pack.sources));
            // That is no help to a caller whose variable has no value either.
            diagnostic.offer("change to `inout`", stage.code_of(function.item).make_inout(token),
                             has_fallback(stage, function, token) ? Safety::Safe : Safety::Unsafe);
        }
    }
}

void report_missing_return(const StageView& stage, const StageView::Function& function) {
    const Node root = function.syntax->root();
    const Site name{function.item, root.token()};
    Diagnostic& diagnostic = stage.report(
        name, warning(Rule::MissingReturn, {},
                      Message("`{}` can reach its end without a `return`", stage.spelling(name)),
                      "the caller then gets an undefined value; add a `return` at the end"));
    // Its author counts on one of the cases being met.
    if (ends_in_a_case(root.first().next())) diagnostic.severity = Severity::Note;
    const auto end = stage.code_of(function.item).place_of(root.end_token() - 1);
    const Place& start = diagnostic.place;
    if (!end || end->file != start.file || end->offset < start.offset) return;

    const SourceFile& file = stage.pack.sources.file_at(
        stage.written_token({function.item, root.end_token() - 1})->location);
    const auto comments =
        swallowing_comments(file, file.text().substr(start.offset, end->offset - start.offset));
    const Node type = root.first().first();
    const std::string zero =
        type.child(NodeKind::ArraySize) ? "" : zero_of(type_named(type.symbol()));
    if (!comments.empty()) {
        diagnostic.severity = Severity::Warning;
        diagnostic.help = "a comment that ends in `\\` hides the line after it";
        diagnostic.related.push_back({"the next line is part of this comment", comments[0]});
        diagnostic.cause = cause_at(comments[0]);
    } else if (!zero.empty() && trim(text_before(*end)).empty() && root.first().next().first()) {
        const Place first =
            place_of(stage.tree, {function.item, root.first().next().first().first_token()},
                     stage.pack.sources);
        diagnostic.offer(
            fmt::format("return `{}` at the end", zero),
            {insert_before(on_line_of(*end, end->line_text),
                           fmt::format("{}return {};\n", indentation_of(first), zero))},
            Safety::Unsafe);
    }
}

void check_outputs(const StageView& stage, const StageView::Function& main, const EarlyExit& exit,
                   std::span<const Symbol> discarded) {
    std::vector<std::string> names;
    std::vector<std::string> defaults;
    Site first_use;
    std::ptrdiff_t colours = 0;
    for (const EarlyExit::Variable& variable : exit.variables) {
        const Symbol name = main.syntax->tokens[variable.token];
        const GlobalVariable output = stage.variable(name);
        const bool is_colour = output && output.variables.has_qualifier("out"_k);
        if ((!is_colour && name != "gl_FragDepth"_sym) || contains(discarded, name) ||
            stage.use_of(name).is_written_outside_main)
            continue;
        if (names.empty()) first_use = {main.item, variable.token};
        names.push_back(fmt::format("`{}`", stage.spelling({main.item, variable.token})));
        colours += is_colour ? 1 : 0;
        const std::string zero =
            is_colour ? zero_of(declared_type(output.variables, output.declarator, &stage)) : "";
        if (!zero.empty())
            defaults.push_back(
                fmt::format("{} = {};", stage.spelling({main.item, variable.token}), zero));
    }
    // A path that writes nothing at all is the author's way to skip pixels that nothing will read.
    const auto is_written = [&](const GlobalVariable& output) {
        const Symbol name = output.declarator.symbol();
        return stage.use_of(name).is_written && !contains(discarded, name);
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
    diagnostic.cause = "the outputs of " + diagnostic.place.file;
    // Zero is only one of the values that the author could have meant.
    diagnostic.offer("start them at zero", stage.code_of(main.item).start_with(defaults),
                     Safety::Unsafe);
}

}  // namespace

void check_unset_results(const StageView& stage) {
    for (const StageView::Function& function : stage.functions) {
        if (!function.can_run) continue;
        if (function.notes->can_end_without_return) report_missing_return(stage, function);
        if (function.syntax->function != "main"_k) check_parameters(stage, function);
    }
}

void check_unset_outputs(const StageView& fragment, std::span<const Symbol> discarded) {
    for (const StageView::Function& function : fragment.functions) {
        if (!function.can_run || function.syntax->function != "main"_k) continue;
        for (const EarlyExit& exit : function.notes->early_exits)
            check_outputs(fragment, function, exit, discarded);
    }
}

}  // namespace shaderpack
