#include <algorithm>

#include "compiler/backend/glsl_features.h"
#include "compiler/source/text.h"
#include "compiler/syntax/value_type.h"
#include "validator/rules/glsl/glsl_rules.h"

// The patterns are those that NVIDIA's driver 580 refused among every mix of scalars and vectors.
// Before GLSL 400 it cannot choose among the precisions of float unless an argument is one. From
// 400 it cannot choose between float and double for an integer beside a decimal with no suffix.
namespace shaderpack {
namespace {

enum Risk : std::uint8_t {
    EarlyScalars = 1,  ///< Before 400, if no argument is a float.
    EarlyVectors = 2,
    EarlyMixtures = 4,  ///< The same, unless they are all one kind of integer.
    BesideDecimal = 8,
    OwnPattern = 16,
};

std::uint8_t risks_of(Symbol function) {
    static const SymbolMap<std::uint8_t> table = [] {
        SymbolMap<std::uint8_t> risks;
        const auto add = [&](int risk, std::string_view names) {
            for (const std::string_view name : split_words(names))
                risks[Symbol::intern(name)] |= risk;
        };
        add(EarlyScalars | EarlyVectors,
            "acos acosh asin asinh atan atanh ceil cosh cross dFdx dFdy degrees distance exp "
            "faceforward floor fwidth isinf isnan length log log2 mix normalize radians refract "
            "round roundEven sinh smoothstep step tan trunc");
        add(EarlyScalars, "dot");
        add(EarlyVectors, "cos exp2 pow sin tanh");
        add(EarlyMixtures,
            "clamp equal greaterThan greaterThanEqual lessThan lessThanEqual max min notEqual");
        add(BesideDecimal,
            "clamp distance dot faceforward fma max min mix mod refract smoothstep step");
        add(OwnPattern, "reflect sqrt");
        return risks;
    }();
    return table.get(function);
}

struct NumericArguments {
    Symbol function;
    std::vector<ValueType> types;

    bool has(Scalar scalar) const {
        return std::ranges::count(types, scalar, &ValueType::scalar) > 0;
    }

    /// `clamp` goes by its bounds if they are the same scalar integer.
    bool has_integer_bounds() const {
        return function == "clamp"_sym && types.size() == 3 && types[1].is_integer() &&
               types[1].size == 1 && types[1].scalar == types[2].scalar;
    }

    bool are_ambiguous_early() const {
        if (function == "reflect"_sym) return true;
        if (function == "sqrt"_sym) return has(Scalar::Uint);
        if (has(Scalar::Unknown) || has(Scalar::Float) || has_integer_bounds()) return false;
        const std::uint8_t risks = risks_of(function);
        const int size = std::ranges::max(types, {}, &ValueType::size).size;
        if ((risks & EarlyMixtures) != 0)
            return has(Scalar::Decimal) || (has(Scalar::Int) && has(Scalar::Uint));
        return ((risks & EarlyScalars) != 0 || size > 1) &&
               ((risks & EarlyVectors) != 0 || size == 1);
    }

    bool are_ambiguous(const StageView& stage) const {
        if (!has(Scalar::Int) && !has(Scalar::Uint)) return false;
        const bool has_doubles =
            stage.version >= 400 || enables(stage.tree, "GL_ARB_gpu_shader_fp64"_sym);
        if (!has_doubles && !enables(stage.tree, "GL_ARB_gpu_shader5"_sym)) {
            return are_ambiguous_early() &&
                   !(has(Scalar::Bool) && enables(stage.tree, "GL_EXT_shader_integer_mix"_sym));
        }
        if (has_integer_bounds())
            return types[0].scalar == Scalar::Uint && types[1].scalar == Scalar::Int;
        return has_doubles && (risks_of(function) & BesideDecimal) != 0 && has(Scalar::Decimal) &&
               !has(Scalar::Double) && !has(Scalar::Half);
    }
};

/// Far quicker than typing the call, and false for most.
bool may_be_integer(const StageView& stage, Symbol global) {
    const std::uint32_t item = stage.use_of(global).item;
    if (item == no_index) return false;
    const Declaration& declaration = *stage.tree.items[item].syntax;
    const Node owner =
        declaration.kind == NodeKind::Function ? declaration.root().first() : declaration.root();
    return type_named(owner.first().symbol()).scalar != Scalar::Float;
}

/// Makes floats of a call's integers, as the drivers that accept it do. None if those could as well
/// choose a form for integers.
std::vector<Edit> conversions_in(const StageView& stage, const StageView::Function& function,
                                 Node call) {
    std::vector<Edit> edits;
    bool takes_floats = (risks_of(call.symbol()) & EarlyMixtures) == 0;
    for (const Node argument : call) {
        ValueType type = type_of(argument, *function.syntax, &stage);
        takes_floats |= type.is_float();
        if (!type.is_integer()) continue;
        type.scalar = Scalar::Float;
        const std::vector<Edit> own = stage.code_of(function.item).convert(argument, name_of(type));
        if (own.empty()) return {};
        edits.insert(edits.end(), own.begin(), own.end());
    }
    return takes_floats ? edits : std::vector<Edit>();
}

void check_numeric_call(const StageView& stage, const StageView::Function& function, Node call) {
    NumericArguments arguments{call.symbol()};
    for (const Node argument : call)
        arguments.types.push_back(type_of(argument, *function.syntax, &stage));
    const bool as_written = arguments.are_ambiguous(stage);
    for (ValueType& type : arguments.types) {
        if (stage.tree.is_reprinted && type.scalar == Scalar::Decimal) type.scalar = Scalar::Float;
    }
    if (!as_written) return;

    const Site site{function.item, call.token()};
    Diagnostic diagnostic =
        warning(Rule::AmbiguousCall, {},
                Message("an integer argument makes this call of `{}` ambiguous to NVIDIA's driver",
                        call.symbol().text()),
                "give every argument the same type, such as `1.0` for `1` or `float(i)` for `i`");
    diagnostic.offer("convert the integers", conversions_in(stage, function, call), Safety::Safe);
    if (arguments.are_ambiguous(stage)) {
        stage.report_construct(Construct::AmbiguousCall, site, std::move(diagnostic));
    } else if (!stage.target.accepts(Construct::AmbiguousCall)) {
        diagnostic.help = "Iris hides this by adding `f` to each decimal, and OptiFine does not; " +
                          diagnostic.help;
        stage.report(site, std::move(diagnostic));
    }
}

}  // namespace

void note_numeric_call(const Declaration& function, Node call, FunctionNotes& notes) {
    if (risks_of(call.symbol()) == 0) return;
    NumericCall noted{call.index()};
    for (const Node argument : call) {
        const ValueType type = type_of(argument, function, nullptr);
        if (type.is_integer()) return notes.numeric_calls.push_back({call.index()});
        if (type.gate) noted.gates.push_back(type.gate);
    }
    if (!noted.gates.empty()) notes.numeric_calls.push_back(std::move(noted));
}

void check_ambiguous_calls(const StageView& stage) {
    const auto is_open = [&](Symbol gate) { return may_be_integer(stage, gate); };
    for (const StageView::Function& function : stage.functions) {
        for (const NumericCall& call : function.notes->numeric_calls) {
            if (call.gates.empty() || std::ranges::any_of(call.gates, is_open))
                check_numeric_call(stage, function, function.syntax->node(call.node));
        }
    }
}

}  // namespace shaderpack
