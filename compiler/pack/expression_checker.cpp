#include <algorithm>

#include <fmt/core.h>

#include "compiler/pack/expression_functions.h"

namespace shaderpack {
namespace {

using enum UniformType;
using ErrorKind = ExpressionError::Kind;

ExpressionError error_at(const Expression& node, ErrorKind kind, std::string message) {
    return {kind, std::move(message), node.offset, node.name};
}

int overload_bit(UniformType type) {
    if (type == Bool) return ExpressionFunction::Bools;
    if (type == Int) return ExpressionFunction::Ints;
    if (type == Float) return ExpressionFunction::Floats;
    if (type == Mat3 || type == Mat4) return 0;
    return component_type(type) == Int ? ExpressionFunction::IntVectors
                                       : ExpressionFunction::Vectors;
}

bool converts(UniformType from, UniformType to) {
    return from == to || (from == Int && to == Float);
}

/// The type that `function` gives for the arguments of `call`, if it can take them.
std::optional<UniformType> result_type(const ExpressionFunction& function, const Expression& call) {
    const auto count = std::ssize(call.operands);
    const bool is_if = function.form == ExpressionFunction::Form::If;
    if (count < function.min_arguments || count > function.max_arguments) return std::nullopt;
    if (is_if && count % 2 == 0) return std::nullopt;

    std::optional<UniformType> shared;
    for (int index = 0; index < count; ++index) {
        const UniformType type = call.operands[index].type;
        if (is_if && index % 2 == 0 && index + 1 < count) {
            if (type != Bool) return std::nullopt;
        } else if (!shared || converts(*shared, type)) {
            shared = type;
        } else if (!converts(type, *shared)) {
            return std::nullopt;
        }
    }
    if (!shared) return function.result;
    if (shared == Int && (function.accepts & ExpressionFunction::Ints) == 0) shared = Float;
    if ((function.accepts & overload_bit(*shared)) == 0) return std::nullopt;
    return component_count(*shared) == 1 && function.result ? function.result : shared;
}

std::optional<ExpressionError> check_call(Expression& call) {
    bool known = false;
    for (const ExpressionFunction& function : expression_functions()) {
        if (function.name != call.name) continue;
        known = true;
        if (const auto type = result_type(function, call)) {
            call.type = *type;
            call.function = &function;
            return std::nullopt;
        }
    }
    if (!known) {
        return error_at(call, ErrorKind::UnknownFunction,
                        fmt::format("Iris has no function '{}'", call.name));
    }
    std::string types;
    for (const Expression& operand : call.operands) {
        types += fmt::format("{}{}", types.empty() ? "" : ", ", to_string(operand.type));
    }
    return error_at(call, ErrorKind::Type, fmt::format("'{}' cannot take ({})", call.name, types));
}

/// Leaves the component's index in `constant`.
std::optional<ExpressionError> check_component(Expression& access) {
    const UniformType whole = access.operands.front().type;
    const std::size_t letter = std::string_view("0123xyzwrgbastpq").find(access.name);
    const int count = whole == Mat4 ? 4 : component_count(whole);
    if (access.name.size() != 1 || letter == std::string_view::npos || count == 1 ||
        static_cast<int>(letter % 4) >= count) {
        return error_at(access, ErrorKind::Type,
                        fmt::format("{} has no component '{}'{}", to_string(whole), access.name,
                                    access.name.size() > 1 ? "; Iris reads one at a time" : ""));
    }
    access.constant = static_cast<double>(letter % 4);
    access.type = whole == Mat4 ? Vec4 : component_type(whole);
    return std::nullopt;
}

std::optional<ExpressionError> check_node(Expression& node, const VariableTypes& type_of) {
    for (Expression& operand : node.operands) {
        if (auto error = check_node(operand, type_of)) return error;
    }
    if (node.kind == Expression::Kind::Call) return check_call(node);
    if (node.kind == Expression::Kind::Component) return check_component(node);
    if (node.kind == Expression::Kind::Variable) {
        const auto type = type_of(node.name);
        if (!type) {
            return error_at(node, ErrorKind::UnknownName,
                            fmt::format("unknown name '{}'", node.name));
        }
        node.type = *type;
    }
    return std::nullopt;
}

bool is_constant(const Expression& node) {
    if (node.kind != Expression::Kind::Call) return node.kind == Expression::Kind::Constant;
    return node.function->form == ExpressionFunction::Form::Formula &&
           std::ranges::all_of(node.operands, is_constant);
}

/// A remainder of whole numbers by zero that is certain to be computed, which throws in Java.
const Expression* find_zero_divisor(Expression& node) {
    if (node.kind == Expression::Kind::Call && node.type == Int &&
        (node.name == "%" || node.name == "fmod") && is_constant(node.operands[1])) {
        ExpressionInputs none;
        if (evaluate(node.operands[1], none).components[0] == 0) return &node;
    }
    for (Expression& operand : node.operands) {
        if (const Expression* found = find_zero_divisor(operand)) return found;
        // Only its first condition always runs.
        if (node.kind == Expression::Kind::Call &&
            node.function->form == ExpressionFunction::Form::If)
            break;
    }
    return nullptr;
}

}  // namespace

std::optional<ExpressionError> check_expression(Expression& expression, UniformType wanted,
                                                const VariableTypes& type_of) {
    if (auto error = check_node(expression, type_of)) return error;
    if (const Expression* remainder = find_zero_divisor(expression))
        return error_at(*remainder, ErrorKind::ZeroDivisor, "a whole number is divided by zero");
    if (converts(expression.type, wanted)) return std::nullopt;
    return ExpressionError{ErrorKind::Type,
                           fmt::format("the expression is {}, but the entry is declared {}",
                                       to_string(expression.type), to_string(wanted))};
}

}  // namespace shaderpack
