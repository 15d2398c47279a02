#include <algorithm>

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
};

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
    return ListFault{values[odd], fmt::format("has `{}` between `{}` and `{}`", values[odd],
                                              values[odd - 1], values[odd + 1])};
}

std::optional<ListFault> find_fault(const OptionLine& line) {
    const std::vector<std::string_view> values = split(line.list, ' ');
    for (const std::string_view value : values) {
        if (value.empty() && values.size() > 1) {
            return ListFault{value, "has an empty value, which players can choose",
                             "Iris cuts the list at every space; remove the extra one"};
        }
        if (std::any_of(value.begin(), value.end(), [](char c) { return c == ',' || c == '\t'; })) {
            return ListFault{value, fmt::format("offers `{}` as one value", value),
                             "separate the values with single spaces"};
        }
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
    }
}

}  // namespace shaderpack
