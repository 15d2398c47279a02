#include "compiler/cost/dataflow/tracer.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_in_results.h"
#include "compiler/syntax/names.h"

namespace shaderpack::dataflow {
namespace {

constexpr std::pair<std::string_view, Op> single_steps[] = {
    {"abs", Op::Abs},     {"min", Op::Min},     {"max", Op::Max},
    {"clamp", Op::Clamp}, {"floor", Op::Floor}, {"trunc", Op::Trunc},
    {"sqrt", Op::Sqrt},   {"exp2", Op::Exp2},   {"inversesqrt", Op::InverseSqrt},
    {"log2", Op::Log2},   {"sin", Op::Sin},     {"cos", Op::Cos},
    {"equal", Op::Equal}, {"not", Op::Not},     {"matrixCompMult", Op::Multiply},
};

/// The rest as a GPU does them, from the formulas of the GLSL specification. `T` is any type, and
/// comparisons and `?:` work on each component. The arc cosine is Abramowitz and Stegun's 4.4.45.
constexpr std::string_view definitions = R"(
T radians(T a) { return a * 0.017453292519943295; }
T degrees(T a) { return a * 57.29577951308232; }
T tan(T a) { return sin(a) / cos(a); }
T arc(T a) { return sqrt(1.0 - a) * (((-0.0187293 * a + 0.074261) * a - 0.2121144) * a + 1.5707288); }
T acos(T a) { return a < 0.0 ? 3.14159265 - arc(abs(a)) : arc(abs(a)); }
T asin(T a) { return 1.57079633 - acos(a); }
T atan(T y, T x) { return sign(y) * acos(x * inversesqrt(x * x + y * y)); }
T atan(T a) { return atan(a, 1.0); }
T exp(T a) { return exp2(a * 1.4426950408889634); }
T log(T a) { return log2(a) * 0.6931471805599453; }
T pow(T a, T b) { return exp2(log2(a) * b); }
T sinh(T a) { return (exp(a) - exp(-a)) * 0.5; }
T cosh(T a) { return (exp(a) + exp(-a)) * 0.5; }
T tanh(T a) { return 1.0 - 2.0 / (exp(2.0 * a) + 1.0); }
T sign(T a) { return a * 0 + (a > 0) - (a < 0); }
T ceil(T a) { return -floor(-a); }
T round(T a) { return floor(a + 0.5); }
T roundEven(T a) { return round(a); }
T fract(T a) { return a - floor(a); }
T modf(T a, T whole) { return a - trunc(a); }
T mod(T a, T b) { return a - b * floor(a * 1.0 / b); }
T mix(T a, T b, T t) { return a + (b - a) * t; }
T step(T edge, T a) { return (a >= edge) * 1.0; }
T ease(T t) { return t * t * (3.0 - 2.0 * t); }
T smoothstep(T low, T high, T a) { return ease(clamp((a - low) * 1.0 / (high - low), 0.0, 1.0)); }
T fma(T a, T b, T c) { return a * b + c; }
T dot(T a, T b) { return sum(a * b * 1.0); }
T length(T a) { return sqrt(dot(a, a)); }
T distance(T a, T b) { return length(a - b); }
T normalize(T a) { return a * inversesqrt(dot(a, a)); }
T cross(T a, T b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
T faceforward(T n, T i, T m) { return dot(m, i) < 0.0 ? n : -n; }
T reflect(T i, T n) { return i - 2.0 * dot(n, i) * n; }
T refract(T i, T n, T e) {
    return e * i - (e * dot(n, i) + sqrt(max(1.0 - e * e * (1.0 - dot(n, i) * dot(n, i)), 0.0))) * n;
}
T lessThan(T a, T b) { return a < b; }
T lessThanEqual(T a, T b) { return a <= b; }
T greaterThan(T a, T b) { return a > b; }
T greaterThanEqual(T a, T b) { return a >= b; }
T notEqual(T a, T b) { return not(equal(a, b)); }
T any(T a) { return !all(not(a)); }
)";

const Declaration* definition_of(Symbol name, std::size_t arity) {
    static SyntaxStore store;
    static const auto by_name = [] {
        std::map<std::pair<Symbol, std::size_t>, const Declaration*> all;
        for (const Item& item : store.declarations(definitions)) {
            const auto count =
                std::ranges::count(item->names, Name::Role::DeclaresParameter, &Name::role);
            all[{item->function, count}] = item.syntax;
        }
        return all;
    }();
    const auto found = by_name.find({name, arity});
    return found != by_name.end() ? found->second : nullptr;
}

/// For each component of the result of a function that has no definition above.
double steps_of(std::string_view function) {
    if (has_text(function, "BitsTo")) return 0;
    if (function == "inverse" || function == "determinant" || function.starts_with("pack"))
        return 8;
    const bool is_longer = function.starts_with("unpack") || function.starts_with("dFd") ||
                           function.starts_with("fwidth");
    return is_longer ? 3 : 1;
}

Id join_all(Writer& writer, std::span<const Value> values) {
    Id all = undefined;
    for (const Value& value : values) all = writer.add(Op::Join, all, writer.join(value.parts));
    return all;
}

Symbol texture_behind(const Graph& graph, Id sampler) {
    while (sampler != undefined && graph[sampler].op != Op::Uniform)
        sampler = graph[sampler].operands[graph[sampler].op == Op::Select ? 1 : 0];
    return graph[sampler].name;
}

Shape result_shape(Symbol function, std::span<const Value> arguments) {
    std::vector<ValueType> types;
    for (const Value& argument : arguments) types.push_back(value_type_of(argument.shape));
    const ValueType type = built_in_result(function, types);
    if (type.scalar != Scalar::Unknown) return shape_of(type);
    if (arguments.empty() || arguments[0].shape.compound) return {Scalar::Float};
    return arguments[0].shape.opaque ? Shape{Scalar::Float, 4} : arguments[0].shape;
}

}  // namespace

Value Tracer::fetch(Symbol function, std::span<const Value> arguments) {
    const std::string_view name = function.text();
    const Symbol texture = texture_behind(writer_.graph, arguments[0][0]);
    const auto extent = [&](std::size_t axis) {
        return writer_.add(Op::Extent, undefined, undefined, undefined, static_cast<double>(axis),
                           texture);
    };
    const Shape shape = result_shape(function, arguments);
    if (name.ends_with("Size") || arguments.size() < 2) return make_value(shape, extent);

    const bool is_in_texels = name.starts_with("texel") || name.starts_with("image");
    const Id row = arguments[1][1];
    const double times = name.ends_with("Offsets") ? 4 : has_text(name, "Grad") ? 2 : 1;
    const Id fetched = writer_.add(Op::Fetch, row, join_all(writer_, arguments.subspan(1)),
                                   is_in_texels ? extent(1) : undefined, times, texture);
    // A gather has four texels of one channel, which an argument may choose.
    const bool gathers = has_text(name, "Gather");
    return make_value(shape, [&](std::size_t part) {
        return writer_.add(Op::Texel, fetched, gathers ? writer_.constant(part) : undefined,
                           undefined, static_cast<double>(part));
    });
}

Value Tracer::call_built_in(Node call, std::span<const Value> arguments) {
    const Symbol function = call.symbol();
    const std::string_view name = function.text();
    if (name == "EmitVertex") keep_outputs();
    if (arguments.empty()) return {};
    const Value& first = arguments[0];
    if (name == "sum" || name == "all")
        return across(writer_, name == "sum" ? Op::Add : Op::And, first);
    if (name == "transpose") {
        const int columns = first.shape.columns;
        return make_value({first.shape.scalar, columns, first.shape.rows}, [&](std::size_t part) {
            return first[part % columns * first.shape.rows + part / columns];
        });
    }
    for (const auto& [step, op] : single_steps) {
        if (step != name) continue;
        Value result = each_component(writer_, op, arguments);
        if (op == Op::Equal) result.shape.scalar = Scalar::Bool;
        if (op >= Op::Floor && op <= Op::Cos) result.shape.scalar = Scalar::Float;
        return result;
    }
    if ((name == "modf" || name == "frexp") && arguments.size() == 2)
        assign(call.first().next(), each_component(writer_, Op::Trunc, arguments.first(1)));
    if (name == "mix" && arguments.size() == 3 && arguments[2].shape.scalar == Scalar::Bool) {
        const Value operands[] = {arguments[2], arguments[1], first};
        return each_component(writer_, Op::Select, operands);
    }
    if (const Declaration* definition = definition_of(function, arguments.size())) {
        const std::size_t slots = state_.slots.size();
        Scope outer = std::exchange(scope_, {definition});
        for (std::uint32_t at = 0; at < definition->names.size(); ++at) {
            if (definition->names[at].role == Name::Role::DeclaresParameter)
                scope_.locals.emplace(at, allocate(arguments[scope_.locals.size()]));
        }
        Value result = evaluate(definition->root().child(NodeKind::Block).first().first());
        scope_ = std::move(outer);
        state_.slots.resize(slots);
        return result;
    }

    const bool writes = name == "imageStore" || has_text(to_lower(name), "atomic");
    if (first.shape.opaque && !writes) return fetch(function, arguments);
    const Id all = join_all(writer_, arguments);
    const Shape shape = result_shape(function, arguments);
    if (writes) {
        const Symbol image =
            first.shape.opaque ? texture_behind(writer_.graph, first[0]) : Symbol();
        const Id stored = writer_.graph.effects.emplace_back(
            writer_.add(Op::Store, all, undefined, undefined, name == "imageStore" ? 0 : 1, image));
        return make_value(shape, [&](std::size_t) { return stored; });
    }
    const bool is_by_component =
        arguments.size() == 1 && first.parts.size() == shape.size() && shape.columns == 1;
    return make_value(shape, [&](std::size_t part) {
        return writer_.add(Op::Other, is_by_component ? first[part] : all,
                           writer_.constant(static_cast<double>(part)), undefined, steps_of(name),
                           function);
    });
}

}  // namespace shaderpack::dataflow
