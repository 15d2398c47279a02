#include "renderer/scene/toml_fields.h"

#include <cmath>

#include "compiler/source/text.h"

namespace shaderpack {

std::vector<double> read_numbers(const toml::table& table, std::string_view key, std::size_t fewest,
                                 std::size_t most) {
    const toml::node* node = table.get(key);
    if (node == nullptr) return {};
    std::vector<double> numbers;
    if (const toml::array* list = node->as_array()) {
        for (const toml::node& item : *list) numbers.push_back(item.value_or<double>(NAN));
    } else {
        numbers.push_back(node->value_or<double>(NAN));
    }
    if (numbers.size() < fewest || numbers.size() > most ||
        !std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); })) {
        throw Failure(
            "{}: `{}` must be a list of {} numbers", position_of(*node), key,
            fewest == most ? std::to_string(most) : fmt::format("{} to {}", fewest, most));
    }
    return numbers;
}

std::optional<std::size_t> read_choice(const toml::table& table, std::string_view key,
                                       const std::vector<std::string_view>& choices) {
    const auto text = read_value<std::string>(table, key);
    if (!text) return std::nullopt;
    const auto found = std::ranges::find(choices, to_lower(*text));
    if (found != choices.end()) return found - choices.begin();
    const std::vector<std::string> known(choices.begin(), choices.end());
    throw Failure("{}: `{}` cannot be `{}`; the choices are {}", position_of(*table.get(key)), key,
                  *text, list_in_words(known, known.size()));
}

std::vector<const toml::table*> read_tables(const toml::table& table, std::string_view key) {
    const toml::node* node = table.get(key);
    if (node == nullptr) return {};
    const toml::array* list = node->as_array();
    if (list == nullptr || !(list->empty() || list->is_array_of_tables())) {
        throw Failure("{}: `{}` must be a list of tables", position_of(*node), key);
    }
    std::vector<const toml::table*> tables;
    for (const toml::node& item : *list) tables.push_back(item.as_table());
    return tables;
}

void require_keys(const toml::table& table, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (!table.contains(key)) throw Failure("{}: `{}` is missing", position_of(table), key);
    }
}

void refuse_keys(const toml::table& table, std::initializer_list<std::string_view> keys,
                 std::string_view reason) {
    for (const std::string_view key : keys) {
        if (const toml::node* node = table.get(key))
            throw Failure("{}: `{}` {}", position_of(*node), key, reason);
    }
}

}  // namespace shaderpack
