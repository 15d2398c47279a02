#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <toml++/toml.h>

#include "compiler/source/failure.h"

namespace shaderpack {

/// Parses one of the tool's own TOML files. This and the readers below throw a `Failure` that
/// names the file and line.
toml::table parse_toml(std::string_view text, std::string_view path);

/// "presets/low.toml:3".
std::string position_of(const toml::node& node);

/// Refuses misspelt keys, which would otherwise be ignored silently.
void allow_keys(const toml::table& table, std::initializer_list<std::string_view> keys);

/// The value of `key`: a string, an int64_t, a double or a bool.
template <typename T>
std::optional<T> read_value(const toml::table& table, std::string_view key) {
    const toml::node* node = table.get(key);
    if (node == nullptr) return std::nullopt;
    auto value = std::is_same_v<T, double> ? node->value<T>() : node->value_exact<T>();
    if (value) return value;
    throw Failure("{}: `{}` must be {}", position_of(*node), key,
                  std::is_same_v<T, std::string> ? "text in quotes"
                  : std::is_same_v<T, bool>      ? "true or false"
                  : std::is_same_v<T, double>    ? "a number"
                                                 : "a whole number");
}

/// Empty if the key is absent.
std::vector<std::string> read_strings(const toml::table& table, std::string_view key);
const toml::table& read_table(const toml::table& table, std::string_view key);

}  // namespace shaderpack
