#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "compiler/pack/menu.h"
#include "compiler/pack/option_line.h"
#include "compiler/source/text.h"
#include "validator/rules/pack/rules.h"

namespace shaderpack {
namespace {

/// A fault of a list, and the part of the list that shows it.
struct ListFault {
    std::string_view part;
    std::string what;
    std::string help;
    bool is_mechanical = false;  ///< `tidied` mends it.
    std::string guess{};         ///< What `part` may have been meant as.
    bool is_harmless = false;
};

/// Halfway between two values, with no more decimals than it needs but as many as `before` has.
std::string number_between(std::string_view before, double low, double high) {
    const double middle = (low + high) / 2;
    const int written = contains(before, '.') ? int(before.size() - before.find('.')) - 1 : 0;
    // A list of whole numbers may be that of an `int`.
    for (int decimals = written; decimals <= (written > 0 ? written + 1 : 0); ++decimals) {
        std::string text = fmt::format("{:.{}f}", middle, decimals);
        if (std::abs(parse_number(text).value_or(low) - middle) < (high - low) / 100) return text;
    }
    return "";
}

/// Each whole number of a range, once.
bool are_modes(std::vector<double> numbers) {
    std::ranges::sort(numbers);
    return std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) ==
           numbers.end();
}

/// The numbers of a list that rises or falls throughout, but for one value that is far out of line.
std::optional<ListFault> find_misplaced_number(std::span<const std::string_view> values) {
    std::vector<double> numbers;
    for (const std::string_view value : values) {
        const auto number = parse_number(value);
        if (!number) return std::nullopt;
        numbers.push_back(*number);
    }
    const auto fall = std::is_sorted_until(numbers.begin(), numbers.end());
    const auto at = static_cast<std::size_t>(fall - numbers.begin());
    // An odd value at either end is usually there on purpose, to mean "off" or "automatic".
    if (at < 3 || at + 2 > numbers.size() || !std::is_sorted(fall, numbers.end())) return {};
    const bool is_too_small = numbers[at - 1] < numbers[at + 1];
    if (!is_too_small && numbers[at - 2] >= numbers[at]) return std::nullopt;
    const std::size_t odd = is_too_small ? at : at - 1;
    // Values that have only changed places are all good, and modes may be so on purpose.
    const bool is_swap = (is_too_small && numbers[at - 2] < numbers[at]) || are_modes(numbers);
    return ListFault{
        .part = values[odd],
        .what = fmt::format("has `{}` between `{}` and `{}`", values[odd], values[odd - 1],
                            values[odd + 1]),
        .guess = is_swap ? "" : number_between(values[odd - 1], numbers[odd - 1], numbers[odd + 1]),
        .is_harmless = is_swap};
}

/// With single spaces between the values, and no stray sign after any.
std::string tidied(std::string list) {
    std::ranges::replace_if(
        list, [](char c) { return c == ',' || c == ';'; }, ' ');
    std::vector<std::string> values;
    for (std::string_view value : split_words(list)) {
        if (value.ends_with('.') && !parse_number(value)) value.remove_suffix(1);
        values.emplace_back(value);
    }
    return join(values, " ");
}

/// As in `1,5`, which may be one number or two.
bool has_decimal_comma(std::string_view list) {
    const std::size_t comma = list.find(',');
    return contains(list, ' ') && comma != std::string_view::npos && comma + 1 < list.size() &&
           is_digit(list[comma + 1]);
}

std::optional<ListFault> find_fault(const OptionLine& line) {
    const std::vector<std::string_view> values = split(line.list, ' ');
    for (const std::string_view value : values) {
        if (value.empty() && values.size() > 1) {
            return ListFault{value, "has an empty value, which players can choose",
                             "Iris cuts the list at every space; remove the extra one", true};
        }
        if (std::any_of(value.begin(), value.end(), [](char c) { return c == ',' || c == '\t'; })) {
            return ListFault{value, fmt::format("offers `{}` as one value", value),
                             "separate the values with single spaces", true};
        }
    }
    const auto is_garbled = [](std::string_view value) {
        // GLSL has suffixes and hexadecimal numbers that `parse_number` lacks, and Iris takes sums.
        return !parse_number(value) &&
               value.find_first_not_of("0123456789.-;") == std::string_view::npos &&
               !parse_number(value.substr(value.rfind('-') + 1));
    };
    if (const auto bad = std::ranges::find_if(values, is_garbled);
        bad != values.end() && !bad->empty() && parse_number(line.default_value)) {
        return ListFault{*bad, fmt::format("offers `{}`, which is not a number", *bad),
                         "a player who chooses it gets a syntax error",
                         bad->ends_with('.') || bad->ends_with(';')};
    }
    return find_misplaced_number(values);
}

}  // namespace

void check_option_lists(const Pack& pack, Diagnostics& diagnostics) {
    const Menu menu(pack);
    for (const Option& option : pack.options.all()) {
        if (option.is_boolean || !menu.offers(option.name.text())) continue;
        const SourceFile& file = pack.sources.file_at(option.declarations[0]);
        const std::uint32_t number = pack.sources.place(option.declarations[0], 0).line;
        const auto line = read_option_line(file.lines()[number - 1]);
        const auto fault = line ? find_fault(*line) : std::nullopt;
        if (!fault) continue;
        diagnostics.push_back(warning(Rule::OptionList, file.place_of(fault->part),
                                      Message("the list of `{}` {}", line->name, fault->what),
                                      fault->help));
        if (fault->is_harmless) diagnostics.back().severity = Severity::Note;
        // Lists are copied from option to option, slips and all.
        diagnostics.back().cause = "lists that " + fault->what;
        if (fault->part != line->default_value) diagnostics.back().offer(fault->guess);
        if (!fault->is_mechanical) continue;
        const std::string tidy = tidied(std::string(line->list));
        // The brackets may be part of a remark, such as a range.
        const bool is_doubtful = has_decimal_comma(line->list) ||
                                 (parse_number(line->default_value) &&
                                  std::ranges::any_of(split_words(tidy), [](auto value) {
                                      return !is_digit(value[0]) && !parse_number(value);
                                  }));
        diagnostics.back().offer("tidy the list", {{file.place_of(line->list), tidy}},
                                 is_doubtful ? Safety::Unsafe : Safety::Safe);
    }
}

}  // namespace shaderpack
