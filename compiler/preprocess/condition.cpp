#include "compiler/preprocess/condition.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "compiler/preprocess/precedence.h"
#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

using Value = std::int64_t;
using Bits = std::uint64_t;  ///< Overflow wraps, as in Java.

/// Conditions have `?` below the binary operators, and lack `^^`.
constexpr int precedence(Symbol sign) {
    const int binary = sign == "^^"_k ? 0 : binary_precedence(sign);
    return binary != 0 || sign == "?"_k ? binary + 1 : 0;
}

constexpr int tightest = precedence("*"_k);

Value apply(Symbol sign, Value a, Value b) {
    switch (sign.id()) {
        case "*"_k.id(): return Value(Bits(a) * Bits(b));
        case "/"_k.id(): return b == -1 ? Value(-Bits(a)) : a / b;
        case "%"_k.id(): return b == -1 ? 0 : a % b;
        case "+"_k.id(): return Value(Bits(a) + Bits(b));
        case "-"_k.id(): return Value(Bits(a) - Bits(b));
        case "<<"_k.id(): return Value(Bits(a) << (b & 63));
        case ">>"_k.id(): return a >> (b & 63);
        case "<"_k.id(): return Value(a < b);
        case ">"_k.id(): return Value(a > b);
        case "<="_k.id(): return Value(a <= b);
        case ">="_k.id(): return Value(a >= b);
        case "=="_k.id(): return Value(a == b);
        case "!="_k.id(): return Value(a != b);
        case "&"_k.id(): return a & b;
        case "^"_k.id(): return a ^ b;
        case "|"_k.id(): return a | b;
        case "&&"_k.id(): return Value(a != 0 && b != 0);
        default: return Value(a != 0 || b != 0);
    }
}

Value number_value(Symbol number) {
    const std::string_view text = number.text();
    const std::int64_t whole = leading_integer(number);
    const std::size_t exponent_at = text.find_first_of("eE");
    if (number.kind() == SymbolKind::Integer || exponent_at == std::string_view::npos) return whole;
    // The fraction is lost before the exponent applies: 1.5e1 is 10.
    std::string_view digits = text.substr(exponent_at + 1);
    consume(digits, "+");
    int exponent = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
    constexpr double largest = 9e18;
    return Value(std::fmin(double(whole) * std::pow(10.0, std::min(exponent, 30)), largest));
}

class Evaluator {
public:
    Evaluator(std::span<const Token> tokens, Location directive, std::string_view file,
              std::vector<Oddity>& oddities)
        : rest_(tokens), end_{"#"_k, directive}, file_(file), oddities_(oddities) {}

    bool run() {
        const std::size_t oddities_before = oddities_.size();
        const Value value = expression(0);
        const bool explained =
            oddities_.size() > oddities_before && oddities_.back().kind == Oddity::Kind::BadOperand;
        if (!rest_.empty() && !explained) oddities_.push_back({Oddity::Kind::ExtraTokens, next()});
        return value != 0;
    }

private:
    const Token& next() const { return rest_.empty() ? end_ : rest_[0]; }
    const Token& take() { return std::exchange(rest_, rest_.subspan(1))[0]; }

    bool expect(Symbol sign) {
        if (next().symbol != sign) return bad_operand() != 0;
        take();
        return true;
    }

    Value bad_operand() {
        oddities_.push_back({Oddity::Kind::BadOperand, next()});
        return 0;
    }

    Value expression(int weaker_than) {
        if (++depth_ > limits::nesting * 2) {
            throw Failure("{}: a condition is nested past the limit of 500", file_);
        }
        const Value value = operand_and_operators(weaker_than);
        --depth_;
        return value;
    }

    Value operand_and_operators(int weaker_than) {
        Value left = 0;
        if (!operand(left)) return 0;
        while (precedence(next().symbol) > weaker_than) {
            const Token& sign = take();
            const Value right = expression(precedence(sign.symbol));
            if (sign.symbol == "?"_k) {
                if (!expect(":"_k)) return 0;
                const Value otherwise = expression(0);
                left = left != 0 ? right : otherwise;
            } else if (right == 0 && (sign.symbol == "/"_k || sign.symbol == "%"_k)) {
                oddities_.push_back({Oddity::Kind::DivisionByZero, sign});
                left = 0;
            } else {
                left = apply(sign.symbol, left, right);
            }
        }
        return left;
    }

    /// On failure the rest of this level is given up, as in Iris.
    bool operand(Value& value) {
        const Symbol first = next().symbol;
        const bool is_prefix = first == "!"_k || first == "-"_k || first == "~"_k;
        if (!first.is_word() && !first.is_number() && !is_prefix && first != "("_k) {
            return bad_operand() != 0;
        }
        const Token& token = take();
        if (first.kind() == SymbolKind::Float) {
            oddities_.push_back({Oddity::Kind::DecimalInCondition, token});
        }
        if (first.is_number()) value = number_value(first);
        if (is_prefix) {
            const Value inner = expression(tightest);
            value = first == "!"_k   ? Value(inner == 0)
                    : first == "~"_k ? ~inner
                                     : Value(-Bits(inner));
        }
        if (first != "("_k) return true;
        value = expression(0);
        return expect(")"_k);
    }

    std::span<const Token> rest_;
    Token end_;
    std::string_view file_;
    std::vector<Oddity>& oddities_;
    std::size_t depth_ = 0;
};

}  // namespace

bool evaluate_condition(std::span<const Token> tokens, Location directive, std::string_view file,
                        std::vector<Oddity>& oddities) {
    return Evaluator(tokens, directive, file, oddities).run();
}

}  // namespace shaderpack
