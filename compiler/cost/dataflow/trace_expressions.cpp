#include <cmath>

#include "compiler/cost/dataflow/tracer.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/names.h"

namespace shaderpack::dataflow {
namespace {

Value number_value(Writer& writer, Scalar scalar, double number) {
    return {{scalar}, {writer.constant(number)}};
}

Value literal_value(Writer& writer, Symbol literal) {
    std::string_view text = literal.text();
    if (!literal.is_number())
        return number_value(writer, Scalar::Bool, literal == "true"_k ? 1 : 0);
    if (literal.kind() == SymbolKind::Integer) {
        return number_value(writer,
                            text.find_first_of("uU") < text.size() ? Scalar::Uint : Scalar::Int,
                            static_cast<double>(leading_integer(literal)));
    }
    text = text.substr(0, text.find_last_of("0123456789.") + 1);
    return number_value(writer, Scalar::Float, parse_number(text).value_or(NAN));
}

/// How badly an argument suits a parameter: 0 for the same type.
int misfit(const Shape& argument, const Shape& parameter) {
    constexpr int impossible = 100;
    if (argument.compound && parameter.compound && argument.compound->length &&
        argument.compound->length == parameter.compound->length)
        return misfit(argument.compound->members[0].second, parameter.compound->members[0].second);
    if (argument.rows != parameter.rows || argument.columns != parameter.columns ||
        argument.opaque != parameter.opaque || argument.compound != parameter.compound)
        return impossible;
    if (argument.scalar == parameter.scalar) return 0;
    return argument.scalar > Scalar::Bool && argument.scalar < parameter.scalar ? 1 : impossible;
}

}  // namespace

Value Tracer::evaluate(Node expression) {
    const Nesting nesting(*this, expression);
    const Node first = expression.first();
    const Symbol sign = expression.symbol();
    switch (expression.kind()) {
        case NodeKind::Literal: return literal_value(writer_, sign);
        case NodeKind::Group: return evaluate(first);
        case NodeKind::Call: return evaluate_call(expression);
        case NodeKind::Prefix:
        case NodeKind::Postfix: return evaluate_prefix(expression);
        case NodeKind::Conditional:
            return evaluate_choice(first, first.next(), first.next().next());
        case NodeKind::Name: {
            const Variable* variable = variable_named(expression);
            return variable != nullptr ? load(*variable) : Value();
        }
        case NodeKind::Member:
        case NodeKind::Index: {
            const Value whole = evaluate(first);
            return part_named(expression, whole.shape).read(writer_, whole);
        }
        case NodeKind::Length: {
            const Shape shape = evaluate(first).shape;
            const std::size_t length = shape.compound      ? shape.compound->length.value_or(0)
                                       : shape.columns > 1 ? shape.columns
                                                           : shape.rows;
            return length > 0 ? number_value(writer_, Scalar::Int, static_cast<double>(length))
                              : Value{{Scalar::Int}};
        }
        case NodeKind::Binary: {
            if (sign == "&&"_k || sign == "||"_k) return evaluate_logic(expression);
            const Value left = evaluate(first);
            const Value right = evaluate(first.next());
            return sign == ","_k ? right : operate(writer_, sign, left, right);
        }
        case NodeKind::Assignment: {
            Value value = evaluate(first.next());
            if (sign != "="_k) value = operate(writer_, sign, evaluate(first), value);
            assign(first, value);
            return value;
        }
        default: return {};
    }
}

Value Tracer::initial_value(const Shape& shape, Node initializer) {
    if (initializer.kind() != NodeKind::InitializerList)
        return convert(writer_, shape, evaluate(initializer));
    const Nesting nesting(*this, initializer);
    std::vector<Value> parts;
    for (const Node each : initializer) {
        const Compound* compound = shape.compound.get();
        parts.push_back(initial_value(
            compound != nullptr ? compound->members[parts.size() % compound->members.size()].second
                                : element_of(writer_, shape, undefined).shape,
            each));
    }
    return construct(writer_, shape, parts);
}

Value Tracer::evaluate_prefix(Node expression) {
    const Symbol sign = expression.symbol();
    Value operand = evaluate(expression.first());
    const auto whole = [&](double number) { return number_value(writer_, Scalar::Int8, number); };
    if (sign == "+"_k) return operand;
    if (sign == "~"_k) return operate(writer_, "-"_k, whole(-1), operand);
    if (sign == "-"_k || sign == "!"_k)
        return each_component(writer_, sign == "-"_k ? Op::Negate : Op::Not, {&operand, 1});
    const Value changed = operate(writer_, sign, operand, whole(1));
    assign(expression.first(), changed);
    return expression.kind() == NodeKind::Prefix ? changed : operand;
}

/// A driver computes both sides, unless it knows the condition.
Value Tracer::evaluate_choice(Node condition, Node first, Node second) {
    const Value chooser = evaluate(condition);
    if (chooser.parts.size() == 1 && writer_.constant_at(chooser[0]))
        return evaluate(writer_.is(chooser[0], 0) ? second : first);
    const Value operands[] = {chooser, evaluate(first), evaluate(second)};
    return each_component(writer_, Op::Select, operands);
}

Value Tracer::evaluate_logic(Node expression) {
    Value left = evaluate(expression.first());
    if (writer_.is(left[0], expression.symbol() == "||"_k ? 1 : 0)) return left;
    return operate(writer_, expression.symbol(), left, evaluate(expression.first().next()));
}

Part Tracer::part_named(Node expression, const Shape& whole) {
    return expression.kind() == NodeKind::Member
               ? member_of(whole, expression.symbol())
               : element_of(writer_, whole, evaluate(expression.first().next())[0]);
}

const Tracer::Variable* Tracer::variable_named(Node name) const {
    const auto find = [](const auto& variables, auto key) {
        const auto found = variables.find(key);
        return found != variables.end() ? &found->second : nullptr;
    };
    const std::uint32_t local = name_at(*scope_.syntax, name.token()).local;
    return local == no_index ? find(globals_, name.symbol()) : find(scope_.locals, local);
}

void Tracer::assign(Node target, const Value& value) {
    const Nesting nesting(*this, target);
    if (target.kind() == NodeKind::Group) {
        assign(target.first(), value);
    } else if (target.kind() == NodeKind::Name) {
        if (const Variable* variable = variable_named(target)) store(*variable, value);
    } else if (target.kind() == NodeKind::Member || target.kind() == NodeKind::Index) {
        Value whole = evaluate(target.first());
        part_named(target, whole.shape).write(writer_, whole, value);
        assign(target.first(), whole);
    }
}

const Tracer::Function* Tracer::best_overload(Symbol name, std::span<const Value> arguments) const {
    const Function* best = nullptr;
    // One of GLSL's own gives way only to an overload that fits as it is.
    int least = is_built_in_function(name) ? 1 : std::numeric_limits<int>::max();
    for (auto [each, end] = functions_.equal_range(name); each != end; ++each) {
        const std::vector<Parameter>& parameters = each->second.parameters;
        if (parameters.size() != arguments.size()) continue;
        int sum = 0;
        for (std::size_t i = 0; i < arguments.size(); ++i)
            sum += misfit(arguments[i].shape, parameters[i].shape);
        if (sum < least) std::tie(best, least) = std::pair(&each->second, sum);
    }
    return best;
}

Value Tracer::evaluate_call(Node call) {
    const Symbol name = call.symbol();
    std::vector<Value> arguments;
    for (const Node argument : call) {
        if (argument.kind() != NodeKind::ArraySize) arguments.push_back(evaluate(argument));
    }
    if (name.kind() == SymbolKind::Type || structs_.contains(name))
        return construct(writer_, declared_shape(call), arguments);
    const Function* function = scope_.item != no_index ? best_overload(name, arguments) : nullptr;
    if (function == nullptr) return call_built_in(call, arguments);

    std::vector<Call>& calls = writer_.graph.calls;
    const std::uint32_t caller = std::exchange(writer_.call, calls.size());
    calls.push_back({calls[caller].stage, function->item, caller, scope_.item, call.index()});
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (function->parameters[i].is_read && function->parameters[i].is_written)
            std::ranges::copy(arguments[i].parts, std::back_inserter(calls.back().passed_through));
    }
    Value result = run_function(*function, arguments);
    writer_.call = caller;
    Node argument = call.first();
    for (std::size_t i = 0; i < arguments.size(); ++i, ++argument) {
        if (function->parameters[i].is_written) assign(argument, arguments[i]);
    }
    return result;
}

/// Leaves the last value of each parameter in `arguments`.
Value Tracer::run_function(const Function& function, std::vector<Value>& arguments) {
    const std::size_t regions = writer_.open_regions();
    const std::size_t jumps = jumps_.size();
    const std::size_t discards = discards_;
    const std::size_t slots = state_.slots.size();
    const Id reach = std::exchange(state_.reach, writer_.constant(1));
    const Id outer_reach = std::exchange(outer_reach_, writer_.add(Op::And, outer_reach_, reach));
    Scope outer = std::exchange(scope_, {tree_.items[function.item].syntax, function.item});
    const Node body = scope_.syntax->root().child(NodeKind::Block);
    const Nesting nesting(*this, scope_.syntax->root());

    scope_.result = allocate(construct(writer_, function.result, {}));
    std::vector<Variable> parameters;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const Parameter& parameter = function.parameters[i];
        parameters.push_back(scope_.locals[parameter.name] = allocate(
                                 parameter.is_read ? convert(writer_, parameter.shape, arguments[i])
                                                   : construct(writer_, parameter.shape, {})));
    }
    run(body);
    writer_.close_regions(regions);
    gather("return"_k, jumps);
    jumps_.resize(jumps);

    for (std::size_t i = 0; i < arguments.size(); ++i) arguments[i] = load(parameters[i]);
    Value result = load(scope_.result);
    state_.slots.resize(slots);
    state_.reach = discards_ == discards ? reach : writer_.add(Op::And, reach, state_.reach);
    outer_reach_ = outer_reach;
    scope_ = std::move(outer);
    return result;
}

}  // namespace shaderpack::dataflow
