#include "compiler/pack/program_switch.h"

#include <string>

#include "compiler/pack/shader_properties.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

class SwitchParser {
public:
    SwitchParser(std::string_view text, const std::function<bool(std::string_view)>& value_of_name)
        : rest_(text), value_of_name_(value_of_name) {}

    std::optional<bool> parse() {
        const bool value = any_of();
        return malformed_ || !rest_.empty() ? std::nullopt : std::optional(value);
    }

private:
    // Every operand is read, even once the result is known, so that all names are seen.
    bool any_of() {
        bool value = all_of();
        while (take_operator('|')) value |= all_of();
        return value;
    }

    bool all_of() {
        bool value = operand();
        while (take_operator('&')) value &= operand();
        return value;
    }

    /// Iris skips the operator's second character unseen.
    bool take_operator(char sign) {
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(std::min<std::size_t>(2, rest_.size()));
        return true;
    }

    bool operand() {
        bool negated = false;
        for (rest_ = trim(rest_); consume(rest_, "!"); rest_ = trim(rest_)) negated = !negated;
        const bool bracketed = depth_ < limits::nesting && consume(rest_, "(");
        return (bracketed ? group() : name()) != negated;
    }

    bool group() {
        ++depth_;
        const bool value = any_of();
        --depth_;
        malformed_ |= !consume(rest_, ")") && !rest_.empty();
        rest_ = trim(rest_);
        return value;
    }

    bool name() {
        std::string word(rest_.substr(0, rest_.find_first_of("!&|()")));
        rest_.remove_prefix(word.size());
        std::erase(word, ' ');
        malformed_ |= word.empty();
        const auto literal = parse_flag(word);
        return literal ? *literal : !word.empty() && value_of_name_(word);
    }

    std::string_view rest_;
    const std::function<bool(std::string_view)>& value_of_name_;
    std::size_t depth_ = 0;
    bool malformed_ = false;
};

}  // namespace

std::optional<bool> evaluate_program_switch(
    std::string_view condition, const std::function<bool(std::string_view)>& value_of_name) {
    return SwitchParser(condition, value_of_name).parse();
}

}  // namespace shaderpack
