#pragma once

#include <span>

#include "compiler/source/toml.h"

/// Readers for the shapes of value that scene and test files share. Each throws a `Failure` that
/// names the file and line.
namespace shaderpack {

/// Sets `field` if the table has `key`.
template <typename T>
void read_into(T& field, const toml::table& table, std::string_view key) {
    field = read_value<T>(table, key).value_or(field);
}

/// A number from `least` to `most`; a whole one if they are.
template <typename Number>
std::optional<Number> read_between(const toml::table& table, std::string_view key, Number least,
                                   Number most) {
    using Stored = std::conditional_t<std::is_integral_v<Number>, std::int64_t, double>;
    const auto value = read_value<Stored>(table, key);
    if (!value) return std::nullopt;
    // Rounded as the bounds are, or a bound such as 0.001F would refuse 0.001.
    using Compared = std::conditional_t<std::is_integral_v<Number>, Stored, Number>;
    const auto rounded = static_cast<Compared>(*value);
    if (rounded >= least && rounded <= most) return static_cast<Number>(rounded);
    throw Failure("{}: `{}` must be from {} to {}", position_of(*table.get(key)), key, least, most);
}

template <typename Number>
void read_into(Number& field, const toml::table& table, std::string_view key,
               std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
    field = read_between(table, key, least, most).value_or(field);
}

/// A list of `fewest` to `most` finite numbers; a lone number counts as a list of one. Empty if
/// the key is absent.
std::vector<double> read_numbers(const toml::table& table, std::string_view key, std::size_t fewest,
                                 std::size_t most);

/// The index of the key's text among `choices`.
std::optional<std::size_t> read_choice(const toml::table& table, std::string_view key,
                                       const std::vector<std::string_view>& choices);

/// The tables of `[[key]]` or of `key = [{...}, ...]`.
std::vector<const toml::table*> read_tables(const toml::table& table, std::string_view key);

void require_keys(const toml::table& table, std::initializer_list<std::string_view> keys);

/// Refuses any of `keys`, which would have no effect. `reason` follows the key's name.
void refuse_keys(const toml::table& table, std::initializer_list<std::string_view> keys,
                 std::string_view reason);

}  // namespace shaderpack
