#include <algorithm>
#include <cmath>

#include "compiler/findings/edits.h"
#include "compiler/pack/option_line.h"
#include "compiler/source/text.h"
#include "validator/rules/glsl/preprocessor_rules.h"

namespace shaderpack {
namespace {

/// What follows an option in a condition: one comparison with a number.
struct Comparison {
    std::string_view sign;
    std::string_view number;

    bool holds(double left, double right) const {
        const bool is_listed = contains(sign, left < right ? '<' : left > right ? '>' : '=');
        return is_listed != (sign == "!=");
    }
};

/// Nothing if the name is part of a sum or the like.
std::optional<Comparison> comparison_at(const Place& name) {
    const std::string_view before = trim(text_before(name));
    std::string_view rest = trim(text_after(name));
    const std::string_view sign = rest.substr(0, rest.find_first_not_of("<>=!"));
    rest = trim(rest.substr(sign.size()));
    const std::string_view number = rest.substr(0, rest.find_first_not_of("-.0123456789"));
    rest = trim(rest.substr(number.size()));
    const bool is_alone =
        !before.empty() &&
        (before.ends_with("if") || has_text("(&|", before.substr(before.size() - 1))) &&
        (rest.empty() || rest.starts_with("//") || has_text(")&|", rest.substr(0, 1)));
    if (sign.empty() || !is_alone || !parse_number(number)) return {};
    return Comparison{sign, number};
}

bool is_same_for_every_value(const Comparison& comparison, const Place& definition) {
    const auto option = read_option_line(definition.line_text);
    if (!option || option->is_boolean) return false;
    std::vector<std::string_view> values = split_words(option->list);
    values.push_back(option->default_value);
    const double right = *parse_number(comparison.number);
    return std::ranges::all_of(values, [&](std::string_view value) {
        const auto left = parse_number(value);
        return left && comparison.holds(*left, right) ==
                           comparison.holds(std::trunc(*left), std::trunc(right));
    });
}

}  // namespace

bool has_harmless_decimals(std::span<const Oddity> oddities, const Preprocessed& text,
                           const SourceMap& sources) {
    const Place first = sources.place(text.site_of(oddities[0].token), 0);
    for (std::size_t at = 0; at < oddities.size(); ++at) {
        const Token& token = oddities[at].token;
        const Place site = sources.place(text.site_of(token), 0);
        if (site.line != first.line || site.file != first.file) break;
        if (oddities[at].kind != Oddity::Kind::DecimalInCondition || token.expansion == 0)
            return false;
        const Expansion& option = text.expansions[token.expansion - 1];
        const Place name = sources.place(option.site, option.macro.text().size());
        const auto comparison = comparison_at(name);
        if (option.parent != 0 || !comparison ||
            !is_same_for_every_value(*comparison, sources.place(token.location, 0)))
            return false;
        // The number has an oddity of its own.
        if (contains(comparison->number, '.')) ++at;
    }
    return true;
}

}  // namespace shaderpack
