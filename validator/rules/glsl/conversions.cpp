#include <algorithm>

#include "compiler/backend/glsl_features.h"
#include "compiler/backend/name_table.h"
#include "compiler/source/text.h"
#include "compiler/syntax/value_type.h"
#include "validator/rules/glsl/glsl_rules.h"

// The implicit conversions that glslang makes and a driver does not.
namespace shaderpack {
namespace {

/// glslang has 64-bit forms of these, and drivers do not.
bool takes_only_32_bits(Symbol function) {
    static const SymbolMap<bool> table = name_table(
        "bitCount dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine findLSB findMSB fwidth "
        "fwidthCoarse fwidthFine");
    return table.get(function);
}

/// The table of NV_gpu_shader5, which widens nothing to a type smaller than 32 bits.
bool widens_on_nvidia(Scalar from, Scalar to) {
    const bool is_signed = from == Scalar::Int8 || from == Scalar::Int16 || from == Scalar::Int;
    switch (to) {
        case Scalar::Int:
        case Scalar::Int64: return from == to || is_signed;
        case Scalar::Uint:
        case Scalar::Uint64:
        case Scalar::Double: return from <= to;
        case Scalar::Float: return from <= Scalar::Uint || from == Scalar::Half || from == to;
        default: return from == to;
    }
}

class Conversions {
public:
    Conversions(const StageView& stage, const StageView::Function& function)
        : stage_(stage), function_(function) {}

    void check_suspect(Node node) const {
        if (node.kind() == NodeKind::Switch) {
            check_labels(node);
        } else if (node.kind() == NodeKind::Prefix) {
            if (scalar_of(node.first()) == Scalar::Bool)
                refuse(node, "`+` cannot be applied to a `bool`", "remove it")
                    .offer("remove the `+`", code().remove(node.token()), Safety::Safe);
        } else if (takes_only_32_bits(node.symbol())) {
            const Scalar given = node.first() ? scalar_of(node.first()) : Scalar::Unknown;
            if (given == Scalar::Double || given == Scalar::Int64 || given == Scalar::Uint64)
                refuse(node, Message("`{}` does not take a 64-bit value", node.symbol().text()),
                       "convert it to a type of 32 bits");
        } else {
            check_elements(node);
        }
    }

    void check_sized_types() const {
        for (std::uint32_t index = 0; index < function_.syntax->nodes.size(); ++index) {
            const Node node = function_.syntax->node(index);
            const Symbol sign = node.symbol();
            const bool is_exempt = sign == ","_k || sign == "<<"_k || sign == ">>"_k ||
                                   sign == "<<="_k || sign == ">>="_k;
            if ((node.kind() == NodeKind::Binary || node.kind() == NodeKind::Assignment) &&
                !is_exempt)
                check_sizes(node, scalar_of(node.first().next()), scalar_of(node.first()));
            if (node.kind() != NodeKind::Variables) continue;
            for (Node declarator = node.first().next(); declarator; ++declarator) {
                if (const Node value = declarator.child(NodeKind::Initializer))
                    check_sizes(value, scalar_of(value.first()),
                                type_named(node.first().symbol()).scalar);
            }
        }
    }

    void check_output(Node argument, Scalar parameter) const {
        const Scalar given = scalar_of(argument);
        if (given == Scalar::Unknown || given == parameter) return;
        stage_.report_construct(Construct::OutputConversion, site_of(argument),
                                error(Rule::UnportableCode, {},
                                      "this argument has another type than its `out` parameter, "
                                      "which NVIDIA's driver refuses",
                                      "pass a variable of the parameter's own type"));
    }

private:
    Scalar scalar_of(Node node) const { return type_of(node, *function_.syntax, &stage_).scalar; }
    WrittenCode code() const { return stage_.code_of(function_.item); }
    Site site_of(Node node) const { return {function_.item, node.token()}; }

    Diagnostic& refuse(Node node, Message message, std::string help) const {
        return stage_.report(site_of(node),
                             error(Rule::TypeMismatch, {}, std::move(message), std::move(help)));
    }

    void check_labels(Node selection) const {
        const Scalar value = scalar_of(selection.first());
        if (value != Scalar::Int && value != Scalar::Uint) return;
        const Scalar wrong = value == Scalar::Int ? Scalar::Uint : Scalar::Int;
        for (const Node label : selection.first().next()) {
            if (label.kind() != NodeKind::Case || !label.first() ||
                scalar_of(label.first()) != wrong)
                continue;
            if (stage_.version < 400 && !enables(stage_.tree, "GL_ARB_gpu_shader5"_sym)) {
                refuse(label,
                       "this `case` is signed where the `switch` is unsigned, or the reverse",
                       "before GLSL 400 they must match: `1u` is unsigned and `1` is signed")
                    .offer("convert it to the type of the `switch`",
                           code().convert(label.first(), wrong == Scalar::Int ? "uint" : "int"),
                           Safety::Safe);
            } else if (wrong == Scalar::Uint) {
                stage_.report_construct(Construct::UnsignedCase, site_of(label),
                                        error(Rule::UnportableCode, {},
                                              "this `case` is unsigned and the `switch` is signed, "
                                              "which NVIDIA's driver refuses",
                                              "`1u` is unsigned and `1` is signed"),
                                        "convert it to `int`",
                                        code().convert(label.first(), "int"));
            }
            return;
        }
    }

    void check_elements(Node constructor) const {
        for (const Node element : constructor) {
            if (scalar_of(element) != Scalar::Uint) continue;
            return stage_.report_construct(
                Construct::UnsignedElement, site_of(element),
                error(Rule::UnportableCode, {},
                      "this element of a `float` array is unsigned, which NVIDIA's driver refuses",
                      "convert it with `float(...)`"),
                "convert it to `float`", code().convert(element, "float"));
        }
    }

    void check_sizes(Node node, Scalar from, Scalar to) const {
        const auto is_vague = [](Scalar scalar) {
            return scalar <= Scalar::Bool || scalar == Scalar::Decimal;
        };
        const auto is_usual = [](Scalar scalar) {
            return scalar == Scalar::Int || scalar == Scalar::Uint || scalar >= Scalar::Float;
        };
        // glslang itself refuses to narrow.
        if (is_vague(from) || is_vague(to) || (is_usual(from) && is_usual(to)) ||
            widens_on_nvidia(from, to) ||
            (node.kind() == NodeKind::Binary ? widens_on_nvidia(to, from) : from > to))
            return;
        refuse(node,
               Message("GL_NV_gpu_shader5 has no conversion between the two sides of this `{}`",
                       node.symbol().text()),
               "convert one to the other's type, as in `float16_t(2)`");
    }

    const StageView& stage_;
    const StageView::Function& function_;
};

void check_integer_outputs(const StageView& stage, const Declaration& callee) {
    if (stage.overloads_of(callee.function).size() != 1) return;
    for (Node parameter = callee.root().first().first().next(); parameter; ++parameter) {
        const ValueType type = type_named(parameter.first().symbol());
        if (!type.is_integer() || !parameter.has_qualifier("out"_k)) continue;
        for (const auto& [caller, argument] : stage.arguments_for(callee, parameter))
            Conversions(stage, *caller).check_output(argument, type.scalar);
    }
}

}  // namespace

void note_conversion(Node node, FunctionNotes& notes) {
    const Symbol token = node.symbol();
    const bool is_suspect =
        node.kind() == NodeKind::Call
            ? (token == "float"_k && node.child(NodeKind::ArraySize)) || takes_only_32_bits(token)
            : node.kind() == NodeKind::Switch ||
                  (node.kind() == NodeKind::Prefix && token == "+"_k);
    if (is_suspect) notes.conversions.push_back(node.index());
    if (node.kind() == NodeKind::Parameter && node.has_qualifier("out"_k))
        notes.has_integer_output |= type_named(node.first().symbol()).is_integer();
}

void check_conversions(const StageView& stage) {
    const bool has_sized_types = enables(stage.tree, "GL_NV_gpu_shader5"_sym);
    for (const StageView::Function& function : stage.functions) {
        const Conversions conversions(stage, function);
        for (const std::uint32_t node : function.notes->conversions)
            conversions.check_suspect(function.syntax->node(node));
        if (has_sized_types) conversions.check_sized_types();
        if (function.notes->has_integer_output) check_integer_outputs(stage, *function.syntax);
    }
}

}  // namespace shaderpack
