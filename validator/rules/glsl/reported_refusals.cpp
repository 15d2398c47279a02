#include <algorithm>

#include <fmt/core.h>

#include "compiler/backend/dialect.h"
#include "compiler/backend/glsl_features.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/value_type.h"
#include "validator/rules/glsl/glsl_rules.h"

// Valid code that players have reported a driver to refuse. The target's file has the sources.
namespace shaderpack {
namespace {

class ReportedRefusals {
public:
    ReportedRefusals(const StageView& stage, const StageView::Function& function)
        : stage_(stage), function_(function) {}

    void check() const {
        const Declaration& syntax = *function_.syntax;
        std::string_view name = syntax.function.text();
        if (consume(name, own_function_prefix) &&
            is_named_like_extension_function(Symbol::intern(name)) &&
            (name.ends_with("x16") || has_text(name, "16Bits"))) {
            report(Construct::SixteenBitName, syntax.root(),
                   "a function that is named like a 16-bit built-in", "rename it");
        }
        for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
            const Node node = syntax.node(index);
            if (node.kind() == NodeKind::Call && node.first() &&
                node.symbol().kind() != SymbolKind::Type)
                check_call(node);
        }
    }

private:
    ValueType type(Node node) const { return type_of(node, *function_.syntax, &stage_); }

    void check_call(Node call) const {
        std::string_view name = call.symbol().text();
        consume(name, own_function_prefix);
        if (name.starts_with("atomic") && is_built_in_function(Symbol::intern(name))) {
            if (is_in_structure(call.first()))
                report(Construct::MemberAtomic, call,
                       "an atomic operation on a member of a structure",
                       "declare that value as a `shared` variable or buffer member of its own");
        } else if (name == "subgroupBroadcast") {
            if (call.first().next() && has_variable(call.first().next()))
                report(Construct::VariableBroadcast, call, "a lane that is not constant",
                       "use `subgroupShuffle`");
        } else if (converts_for_overload(call)) {
            report(Construct::IntegerOverload, call,
                   "an integer argument that must be converted to choose an overload",
                   "convert it yourself, as `1.0` for `1` or `float(i)` for `i`",
                   stage_.code_of(function_.item)
                       .convert(call.first(), name_of({Scalar::Float, type(call.first()).size})));
        }
    }

    bool is_in_structure(Node operand) const {
        for (; operand.kind() == NodeKind::Member || operand.kind() == NodeKind::Index;
             operand = operand.first()) {
            const Node members = type(operand.first()).members;
            if (members && members.kind() == NodeKind::Struct) return true;
        }
        return false;
    }

    bool has_variable(Node value) const {
        const Declaration& syntax = *function_.syntax;
        return std::ranges::any_of(
            syntax.names_in({value.first_token(), value.end_token()}), [&](const Name& name) {
                if (name.role != Name::Role::UsesVariable) return false;
                const Node owner = name.local != no_index
                                       ? syntax.node(syntax.names[name.local].owner)
                                       : stage_.variable(syntax.tokens[name.token]).variables;
                return !owner || !owner.has_qualifier("const"_k);
            });
    }

    /// The one argument is an integer, and several overloads take one float or vector of floats.
    bool converts_for_overload(Node call) const {
        if (call.first().next() || !type(call.first()).is_integer()) return false;
        if (call.symbol() == "sqrt"_sym) return stage_.version < 400;
        int choices = 0;
        for (const Declaration* overload : stage_.overloads_of(call.symbol())) {
            const Node parameter = overload->root().first().first().next();
            if (!parameter || parameter.next()) continue;
            if (type_named(parameter.first().symbol()).scalar != Scalar::Float) return false;
            ++choices;
        }
        return choices > 1;
    }

    void report(Construct construct, Node node, const char* what, std::string help,
                std::vector<Edit> conversion = {}) const {
        if (!stage_.target.reportedly_refused.has(construct)) return;
        const Site site{function_.item, node.token()};
        stage_
            .report(site, warning(Rule::UnportableCode, {},
                                  Message("`{}`: players report that some drivers of {} refuse {}",
                                          stage_.spelling(site), stage_.target.name, what),
                                  std::move(help)))
            .offer("convert the integer", std::move(conversion), Safety::Safe);
    }

    const StageView& stage_;
    const StageView::Function& function_;
};

}  // namespace

void check_reported_refusals(const StageView& stage) {
    if (stage.target.reportedly_refused.bits == 0) return;
    for (const StageView::Function& function : stage.functions)
        ReportedRefusals(stage, function).check();
}

}  // namespace shaderpack
