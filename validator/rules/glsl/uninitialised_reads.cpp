#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

namespace shaderpack {
namespace {

constexpr const char* advice =
    "give it a value where it is declared; some drivers start it at zero, and others do not";

/// Whether every function of this name reads what comes in through a parameter.
bool reads_argument(const StageView& stage, Symbol callee, std::uint32_t argument) {
    bool is_known = false;
    for (const StageView::Function& function : stage.functions) {
        if (function.syntax->function != callee) continue;
        if (argument >= 32 || (function.notes->read_parameters >> argument & 1) == 0) return false;
        is_known = true;
    }
    return is_known;
}

bool starts_without_value(const GlobalVariable& global) {
    return global && !global.declarator.child(NodeKind::Initializer) &&
           (!global.variables.qualifiers() || global.variables.has_qualifier("out"_k));
}

bool is_real(const StageView& stage, const EarlyRead& read, Symbol name) {
    if (read.callee && !reads_argument(stage, read.callee, read.argument)) return false;
    if (read.declared != no_index) return true;
    // The invocations of a tessellation control stage read each other's outputs.
    return stage.tree.stage != Stage::TessControl && !stage.use_of(name).is_written_outside_main &&
           starts_without_value(stage.variable(name));
}

/// Zero is what the drivers that hide the fault give it.
void offer_zero(Diagnostic& diagnostic, const StageView& stage, std::uint32_t item, Node owner,
                Node declarator) {
    const std::string zero = zero_of(declared_type(owner, declarator, &stage));
    if (zero.empty() || declarator.child(NodeKind::Initializer)) return;
    diagnostic.offer(fmt::format("start it at `{}`", zero),
                     stage.code_of(item).append_to(declarator.token(), " = " + zero), Safety::Safe);
}

void offer_first_value(Diagnostic& diagnostic, const StageView& stage,
                       const StageView::Function& function, std::uint32_t declared) {
    const Declaration& syntax = *function.syntax;
    const Name& name = syntax.names_in({declared, declared + 1}).front();
    if (name.role == Name::Role::DeclaresParameter) {
        diagnostic.offer("change to `inout`", stage.code_of(function.item).make_inout(declared),
                         Safety::Unsafe);
    } else {
        offer_zero(diagnostic, stage, function.item, syntax.node(name.owner),
                   syntax.node(name.declarator));
    }
}

void advise_on_global(Diagnostic& diagnostic, const StageView& stage,
                      const StageView::Function& main, const GlobalVariable& global) {
    if (!global.variables.qualifiers())
        return offer_zero(diagnostic, stage, global.item, global.variables, global.declarator);
    diagnostic.help = "an output has no value until the stage gives it one; set it first";
    const std::string zero = zero_of(declared_type(global.variables, global.declarator, &stage));
    if (zero.empty()) return;
    // Other settings may leave the output out.
    const std::string statement =
        fmt::format("{} = {};", stage.spelling(declaration_of(global)), zero);
    diagnostic.offer(fmt::format("start it at `{}`", zero),
                     stage.code_of(main.item).start_with({&statement, 1}), Safety::Unsafe);
}

void check_function(const StageView& stage, const StageView::Function& function) {
    std::vector<std::pair<Symbol, std::uint32_t>> reported;
    for (const EarlyRead& read : function.notes->early_reads) {
        const Site site{function.item, read.token};
        const std::pair variable(function.syntax->tokens[read.token], read.declared);
        if (contains(reported, variable) || !is_real(stage, read, variable.first) ||
            stage.written_token(site) == nullptr)
            continue;
        reported.push_back(variable);
        const bool is_parameter = read.declared < function.syntax->hidden[0].begin;
        Diagnostic& diagnostic = stage.report(
            site, warning(Rule::UninitialisedRead, {},
                          Message("`{}` {} read before it is given a value", stage.spelling(site),
                                  read.on_every_path ? "is" : "can be"),
                          is_parameter ? "an `out` parameter does not receive the caller's value; "
                                         "write `inout` if it should"
                                       : advice));
        if (read.declared == no_index) {
            advise_on_global(diagnostic, stage, function, stage.variable(variable.first));
            continue;
        }
        stage.relate(diagnostic, {function.item, read.declared}, "it is declared here");
        offer_first_value(diagnostic, stage, function, read.declared);
    }
}

}  // namespace

void check_uninitialised_reads(const StageView& stage) {
    for (const StageView::Function& function : stage.functions) {
        if (function.can_run && !function.notes->early_reads.empty())
            check_function(stage, function);
    }
    for (const GlobalVariable& global : stage.others) {
        const GlobalUse& use = stage.use_of(global.declarator.symbol());
        const Site site = declaration_of(global);
        if (!use.is_used || use.is_written || !starts_without_value(global) ||
            stage.written_token(site) == nullptr)
            continue;
        Diagnostic& diagnostic = stage.report(
            site, warning(Rule::UninitialisedRead, {},
                          Message("`{}` is read, but nothing in this stage gives it a value",
                                  stage.spelling(site)),
                          advice));
        offer_zero(diagnostic, stage, global.item, global.variables, global.declarator);
        diagnostic.cause = "the unset globals of " + diagnostic.place.file;
        // The author may have meant to compute it.
        diagnostic.fix.safety = Safety::Unsafe;
    }
}

}  // namespace shaderpack
