#pragma once

#include <functional>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "compiler/pack/uniform_value.h"

namespace shaderpack {

struct ExpressionError {
    enum class Kind : std::uint8_t {
        Syntax,
        UnknownName,
        UnknownFunction,
        Type,
        ShadowsBuiltin,
        BrokenDependency,
        // Those above drop one entry, and these stop the pack.
        Cycle,
        ZeroDivisor,
    };

    Kind kind = Kind::Syntax;
    std::string message;
    std::size_t offset = 0;  ///< Bytes into the expression's text.
    std::string name;        ///< The variable or function at fault, if there is one.
};

/// A value that follows its input with a half-life, like Iris's `smooth()` and `wetness`.
class SmoothedValue {
public:
    /// Half-lives are in tenths of a second. The first call returns `target`.
    double update(double target, double half_life_up, double half_life_down, double seconds);

private:
    std::optional<double> value_;
};

struct ExpressionFunction;

/// The right-hand side of a `uniform.*` or `variable.*` line in shaders.properties.
struct Expression {
    enum class Kind : std::uint8_t { Constant, Variable, Component, Call };

    Kind kind = Kind::Constant;
    std::string name;  ///< A variable, a function, an operator's symbol or a component's letter.
    std::size_t offset = 0;
    std::vector<Expression> operands;
    double constant = 0;

    // Set by check_expression.
    UniformType type = UniformType::Float;
    const ExpressionFunction* function = nullptr;

    SmoothedValue smoothed;  ///< The memory of a call to `smooth`.
};

/// Parses `text`, whose macros are already expanded.
std::variant<Expression, ExpressionError> parse_expression(std::string_view text);

/// Gives a variable's type, or nothing if there is no such variable.
using VariableTypes = std::function<std::optional<UniformType>(const std::string&)>;

/// Resolves names and overloads as Iris does, and checks that the result converts to `wanted`.
std::optional<ExpressionError> check_expression(Expression& expression, UniformType wanted,
                                                const VariableTypes& type_of);

/// What an expression can read while it is evaluated.
struct ExpressionInputs {
    std::function<UniformValue(const std::string&)> variable;
    double frame_seconds = 0;
    std::mt19937 random;  ///< Always the same sequence, so that a render can be repeated.
};

/// Evaluates a checked expression for one frame, which advances its calls to `smooth`.
UniformValue evaluate(Expression& expression, ExpressionInputs& inputs);

}  // namespace shaderpack
