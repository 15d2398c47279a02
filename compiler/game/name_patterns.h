#pragma once

#include <string_view>

namespace shaderpack {

/// Whether `name` is among some words, each of which may start or end with `*` for any text.
bool is_among(std::string_view name, std::string_view patterns);

template <typename Value>
struct ByName {
    std::string_view patterns;
    Value value;
};

/// The value of the first row that `name` is among.
template <typename Value, std::size_t Count>
Value look_up(const ByName<Value> (&table)[Count], std::string_view name, Value otherwise) {
    for (const auto& [patterns, value] : table) {
        if (is_among(name, patterns)) return value;
    }
    return otherwise;
}

}  // namespace shaderpack
