#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/core.h>

#include "compiler/pack/expression.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct BinaryOperator {
    std::string_view symbol;
    int strength;
};

// Unlike GLSL, Iris gives all comparisons one precedence, and `&&` the same as `||`.
constexpr BinaryOperator binary_operators[] = {
    {"&&", 1}, {"||", 1}, {"==", 2}, {"!=", 2}, {"<=", 2}, {">=", 2}, {"<", 2},
    {">", 2},  {"+", 3},  {"-", 3},  {"*", 4},  {"/", 4},  {"%", 4},
};

constexpr int max_depth = limits::nesting;

bool is_number_start(char c) {
    return is_digit(c) || c == '.';
}

template <typename Number, typename... Base>
std::optional<Number> read_whole(std::string_view text, Base... base) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number, base...);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return number;
}

std::optional<int> read_integer(std::string_view text) {
    if (text.starts_with("0x")) return read_whole<int>(text.substr(2), 16);
    if (text.starts_with("0b")) return read_whole<int>(text.substr(2), 2);
    return read_whole<int>(text, text.starts_with('0') ? 8 : 10);
}

std::optional<double> read_float(std::string_view text) {
    if (contains(std::string_view("fFdD"), text.back())) text.remove_suffix(1);
    return read_whole<double>(text);
}

/// Precedence climbing. A fault is thrown as ExpressionError and caught in parse_expression.
class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view text) : text_(text) {}

    Expression parse_all() {
        Expression result = parse_binary(0, 0);
        if (peek() != '\0') fail_expecting("an operator");
        return result;
    }

private:
    char peek() {
        while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
        return at_ < text_.size() ? text_[at_] : '\0';
    }

    bool accept(char c) {
        if (peek() != c) return false;
        ++at_;
        return true;
    }

    std::string take_word(bool with_dots) {
        const std::size_t start = at_;
        while (at_ < text_.size() &&
               (is_word_character(text_[at_]) || (with_dots && text_[at_] == '.'))) {
            ++at_;
        }
        return std::string(text_.substr(start, at_ - start));
    }

    [[noreturn]] static void fail(std::string message, std::size_t offset) {
        throw ExpressionError{ExpressionError::Kind::Syntax, std::move(message), offset};
    }

    [[noreturn]] void fail_expecting(std::string_view wanted) {
        const char found = peek();
        if (found == '\0') fail(fmt::format("expected {}, but the expression ends", wanted), at_);
        if (found == '?') fail("Iris has no '?:' operator; write if(condition, a, b)", at_);
        if (static_cast<unsigned char>(found) > '~') {
            fail(fmt::format("expected {}, found a character outside ASCII", wanted), at_);
        }
        fail(fmt::format("expected {}, found '{}'", wanted, found), at_);
    }

    /// Checking and evaluating recurse over the tree, so its height is bounded here.
    void descend(int& depth) const {
        if (++depth > max_depth) fail(fmt::format("nested more than {} deep", max_depth), at_);
    }

    const BinaryOperator* peek_operator() {
        const char first = peek();
        for (const BinaryOperator& candidate : binary_operators) {
            if (first == candidate.symbol[0] && text_.substr(at_).starts_with(candidate.symbol))
                return &candidate;
        }
        return nullptr;
    }

    Expression parse_binary(int weaker_than, int depth) {
        Expression left = parse_unary(depth);
        for (const auto* next = peek_operator(); next && next->strength > weaker_than;
             next = peek_operator()) {
            descend(depth);
            Expression call{Expression::Kind::Call, std::string(next->symbol), at_};
            at_ += next->symbol.size();
            call.operands.push_back(std::move(left));
            call.operands.push_back(parse_binary(next->strength, depth));
            left = std::move(call);
        }
        return left;
    }

    Expression parse_unary(int depth) {
        descend(depth);
        const char first = peek();
        if (first == '-' || first == '!') {
            Expression call{Expression::Kind::Call, std::string(1, first), at_++};
            call.operands.push_back(parse_unary(depth));
            return call;
        }
        Expression result = is_number_start(first) ? parse_number() : parse_primary(depth);
        while (accept('.')) {
            descend(depth);
            if (!is_word_character(peek())) fail_expecting("a component such as x");
            Expression component{Expression::Kind::Component, {}, at_};
            component.name = take_word(false);
            component.operands.push_back(std::move(result));
            result = std::move(component);
        }
        return result;
    }

    Expression parse_number() {
        Expression number{Expression::Kind::Constant, {}, at_};
        number.name = take_word(true);
        if (const auto integer = read_integer(number.name)) {
            number.type = UniformType::Int;
            number.constant = *integer;
        } else if (const auto real = read_float(number.name)) {
            number.constant = *real;
        } else {
            const bool cut_at_sign = std::tolower(number.name.back()) == 'e';
            fail(fmt::format("'{}' is not a number{}", number.name,
                             cut_at_sign ? "; Iris cannot read an exponent with a sign" : ""),
                 number.offset);
        }
        return number;
    }

    Expression parse_primary(int depth) {
        if (accept('(')) {
            Expression inner = parse_binary(0, depth);
            if (!accept(')')) fail_expecting("')'");
            return inner;
        }
        if (!is_word_character(peek())) fail_expecting("a value");
        Expression result{Expression::Kind::Variable, {}, at_};
        result.name = take_word(false);
        if (accept('(')) {
            result.kind = Expression::Kind::Call;
            while (!accept(')')) {
                result.operands.push_back(parse_binary(0, depth));
                if (!accept(',') && peek() != ')') fail_expecting("',' or ')'");
            }
        } else if (result.name == "true" || result.name == "false") {
            result.kind = Expression::Kind::Constant;
            result.type = UniformType::Bool;
            result.constant = result.name == "true" ? 1 : 0;
        }
        return result;
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace

std::variant<Expression, ExpressionError> parse_expression(std::string_view text) {
    try {
        return ExpressionParser(text).parse_all();
    } catch (ExpressionError& error) {
        return std::move(error);
    }
}

}  // namespace shaderpack
