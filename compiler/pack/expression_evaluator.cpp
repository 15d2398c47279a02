#include <algorithm>
#include <cmath>

#include "compiler/pack/expression_functions.h"

namespace shaderpack {
namespace {

using Form = ExpressionFunction::Form;

/// Rounds as Java's arithmetic does: floats to 32 bits, ints around at 32 bits.
double narrow(double value, UniformType type) {
    if (component_type(type) == UniformType::Float) return static_cast<float>(value);
    if (!std::isfinite(value)) return 0;
    return static_cast<std::int32_t>(static_cast<std::int64_t>(std::fmod(value, 0x1p32)));
}

double evaluate_smooth(Expression& call, std::span<const double> arguments, double seconds) {
    // OptiFine wants an ID first. Iris skips a leading literal, and has nothing else of four.
    const bool has_id = call.operands.front().kind == Expression::Kind::Constant;
    if (arguments.size() == 4 || (has_id && arguments.size() > 1)) arguments = arguments.subspan(1);
    const double up = arguments.size() > 1 ? arguments[1] : 1;
    return call.smoothed.update(arguments[0], up, arguments.size() > 2 ? arguments[2] : up,
                                seconds);
}

double evaluate_random(UniformType type, std::span<const double> bounds, std::mt19937& random) {
    const double unit = static_cast<double>(random() >> 8U) / 0x1p24;
    const bool whole = type == UniformType::Int;
    const double low = bounds.size() == 2 ? bounds.front() : 0;
    const double high = bounds.empty() ? (whole ? 0x1p32 : 1) : bounds.back();
    const double value = low + unit * (high - low);
    return whole ? std::floor(value) : value;
}

/// Only the chosen branch runs, so a `smooth` in another one stands still.
UniformValue evaluate_if(Expression& call, ExpressionInputs& inputs) {
    std::size_t at = 0;
    while (at + 1 < call.operands.size() &&
           evaluate(call.operands[at], inputs).components[0] == 0) {
        at += 2;
    }
    return evaluate(call.operands[std::min(at + 1, call.operands.size() - 1)], inputs);
}

UniformValue evaluate_call(Expression& call, ExpressionInputs& inputs) {
    const Form form = call.function->form;
    if (form == Form::If) return evaluate_if(call, inputs);

    std::vector<UniformValue> arguments;
    arguments.reserve(call.operands.size());
    for (Expression& operand : call.operands) arguments.push_back(evaluate(operand, inputs));

    UniformValue result;
    std::vector<double> slice(arguments.size());
    for (int lane = 0; lane < component_count(call.type); ++lane) {
        std::ranges::transform(arguments, slice.begin(), [&](const UniformValue& argument) {
            return argument.components[lane];
        });
        double& value = result.components[lane];
        if (form == Form::Formula) value = call.function->formula(slice);
        if (form == Form::Constructor) value = arguments[lane].components[0];
        if (form == Form::Smooth) value = evaluate_smooth(call, slice, inputs.frame_seconds);
        if (form == Form::Random) value = evaluate_random(call.type, slice, inputs.random);
    }
    return result;
}

}  // namespace

double SmoothedValue::update(double target, double half_life_up, double half_life_down,
                             double seconds) {
    const double current = value_.value_or(target);
    const double half_life = 0.1 * (target > current ? half_life_up : half_life_down);
    const double kept = half_life == 0 ? 0 : std::exp2(-seconds / half_life);
    value_ = target + (current - target) * kept;
    return *value_;
}

UniformValue evaluate(Expression& expression, ExpressionInputs& inputs) {
    UniformValue result;
    const int count = component_count(expression.type);
    switch (expression.kind) {
        case Expression::Kind::Constant: result.components[0] = expression.constant; break;
        case Expression::Kind::Variable: result = inputs.variable(expression.name); break;
        case Expression::Kind::Component: {
            const UniformValue whole = evaluate(expression.operands.front(), inputs);
            std::copy_n(whole.components.begin() + static_cast<int>(expression.constant) * count,
                        count, result.components.begin());
            break;
        }
        case Expression::Kind::Call: result = evaluate_call(expression, inputs); break;
    }
    result.type = expression.type;
    for (int lane = 0; lane < count; ++lane) {
        result.components[lane] = narrow(result.components[lane], result.type);
    }
    return result;
}

}  // namespace shaderpack
