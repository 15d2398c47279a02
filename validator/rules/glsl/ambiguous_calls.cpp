#include <algorithm>

#include <fmt/core.h>

#include "compiler/source/text.h"
#include "validator/rules/glsl/glsl_rules.h"

// The patterns are those that NVIDIA's driver 580 refused among every mix of scalar arguments. It
// gives a literal no fixed type, so literals and variables behave differently.
namespace shaderpack {
namespace {

using enum NumberKind;

enum Risk : std::uint8_t {
    OnlyIntegers = 1,  ///< Before GLSL 400: no argument is a variable of type float.
    MixedEarly = 2,    ///< Before 400: the same, if they are not all one kind of integer.
    WithDecimal = 4,   ///< From 400: an integer beside a decimal literal.
};

std::uint8_t risks_of(Symbol function) {
    static const SymbolMap<std::uint8_t> table = [] {
        SymbolMap<std::uint8_t> risks;
        const auto add = [&](Risk risk, std::string_view names) {
            for (const std::string_view name : split_words(names))
                risks[Symbol::intern(name)] |= risk;
        };
        add(OnlyIntegers,
            "asin atan ceil dFdx exp floor length log log2 mix normalize radians "
            "round smoothstep step tan trunc");
        add(MixedEarly, "clamp max min");
        add(WithDecimal, "clamp distance dot max min mix mod smoothstep step");
        return risks;
    }();
    return table.get(function);
}

bool is_integer(NumberKind kind) {
    return kind == Signed || kind == Unsigned || kind == IntegerLiteral;
}

bool is_ambiguous(Symbol function, std::span<const NumberKind> kinds, int version) {
    const std::uint8_t risks = risks_of(function);
    if (contains(kinds, Unknown) || std::none_of(kinds.begin(), kinds.end(), is_integer))
        return false;
    // `clamp` resolves by its first argument when both bounds are integers.
    if (function == "clamp"_sym && kinds.size() == 3 && kinds[0] == DecimalLiteral &&
        is_integer(kinds[1]) && is_integer(kinds[2]))
        return false;
    if (version >= 400) return (risks & WithDecimal) != 0 && contains(kinds, DecimalLiteral);
    if (contains(kinds, Float)) return false;
    return (risks & OnlyIntegers) != 0 ||
           ((risks & MixedEarly) != 0 && contains(kinds, DecimalLiteral));
}

NumberKind resolve(const StageView& stage, const Operand& operand) {
    if (!operand.global) return operand.kind;
    const GlobalVariable global = stage.variable(operand.global);
    return global ? number_kind_of(global.variables, global.declarator) : Unknown;
}

}  // namespace

void note_numeric_call(const IndexedFunction& function, Node call, FunctionNotes& notes) {
    if (risks_of(call.symbol()) == 0) return;
    std::array<Operand, 3> arguments;
    std::size_t count = 0;
    bool may_have_integer = false;
    for (const Node argument : call) {
        const Operand operand = classify_number(function, argument);
        if (count == arguments.size() || (operand.kind == Unknown && !operand.global)) return;
        may_have_integer |= operand.global || is_integer(operand.kind);
        arguments[count++] = operand;
    }
    if (may_have_integer)
        notes.numeric_calls.push_back(
            {call.token(), {arguments.begin(), arguments.begin() + count}});
}

void check_ambiguous_calls(const StageView& stage) {
    std::vector<NumberKind> kinds;
    for (const StageView::Function& function : stage.functions) {
        for (const NumericCall& call : function.notes->numeric_calls) {
            kinds.clear();
            for (const Operand& operand : call.arguments) kinds.push_back(resolve(stage, operand));
            const Symbol name = function.syntax->tokens[call.token];
            if (!is_ambiguous(name, kinds, stage.version)) continue;
            stage.report_construct(
                Construct::AmbiguousCall, {function.item, call.token},
                error(
                    Rule::AmbiguousCall, {},
                    Message(
                        "an integer argument makes this call of `{}` ambiguous to NVIDIA's driver",
                        name.text()),
                    "give every argument the same type, such as `1.0` for `1` or `float(i)` for "
                    "`i`"));
        }
    }
}

}  // namespace shaderpack
