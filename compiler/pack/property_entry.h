#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "compiler/pack/format_table.h"
#include "compiler/pack/loader.h"
#include "compiler/pack/properties.h"
#include "compiler/source/text.h"

namespace shaderpack {

/// Why an entry cannot be read. Whether that stops the load depends on the kind of entry.
struct BadValue {
    std::string_view part;
    std::string message;
    std::string help;
    bool tolerated = false;  ///< Iris drops the entry even if its kind is a fatal one.
};

/// One entry, with its value cut at single spaces as Iris cuts it. `what` names a part in the
/// `BadValue` that is thrown if it is missing or malformed.
struct PropertyEntry {
    PropertyEntry(const Property& property, std::string_view key_rest, std::size_t position,
                  const Loader& reader)
        : loader(reader),
          name(key_rest),
          value(property.value.text()),
          parts(split(value, ' ')),
          index(position) {}

    std::string_view part(std::size_t at, std::string_view what) const {
        if (at >= parts.size()) throw BadValue{value, fmt::format("{} is missing", what)};
        if (!parts[at].empty()) return parts[at];
        throw BadValue{parts[at], fmt::format("{} is missing here", what),
                       "Iris needs exactly one space between values"};
    }

    std::int64_t integer(std::size_t at, std::string_view what) const {
        if (const auto number = parse_integer(part(at, what))) return *number;
        throw BadValue{parts[at],
                       fmt::format("{} must be a whole number, not `{}`", what, parts[at])};
    }

    double number(std::size_t at, std::string_view what) const {
        if (const auto number = parse_number(part(at, what))) return *number;
        throw BadValue{parts[at], fmt::format("{} must be a number, not `{}`", what, parts[at])};
    }

    bool is_true(std::size_t at, std::string_view what) const {
        return to_lower(part(at, what)) == "true";
    }

    /// Matches in any letter case.
    template <typename Row>
    const Row& named(std::size_t at, std::span<const Row> table, std::string_view what) const {
        const Row* row = find_named(table, to_upper(part(at, what)));
        if (const auto arrival = loader.later_with(Supply::Format, to_upper(parts[at]));
            row != nullptr && arrival)
            throw BadValue{parts[at],
                           fmt::format("`{}` is not {} in this version", row->name, what),
                           arrival->advice(loader.name)};
        return row != nullptr ? *row : exactly(parts[at], table, what);
    }

    template <typename Row>
    static const Row& exactly(std::string_view word, std::span<const Row> table,
                              std::string_view what) {
        if (const Row* row = find_named(table, word)) return *row;
        Suggestion suggestion(word);
        for (const Row& row : table) suggestion.consider(row.name);
        throw BadValue{word, fmt::format("`{}` is not {}", word, what), suggestion.question()};
    }

    const Loader& loader;
    std::string_view name;  ///< The key after its prefix.
    std::string_view value;
    std::vector<std::string_view> parts;
    std::size_t index;
};

}  // namespace shaderpack
