#pragma once

#include <optional>
#include <string_view>

// Made by cmake/rule_list.cmake from the names of the files in catalogue/, so that a rule with no
// explanation does not compile. It has `enum class Rule` and `rule_names`, both in name order.
#include "rule_list.h"

namespace shaderpack {

/// As users write it, such as "undeclared-name".
constexpr std::string_view rule_name(Rule rule) {
    return rule_names[static_cast<std::size_t>(rule)];
}

constexpr std::optional<Rule> parse_rule(std::string_view name) {
    for (std::size_t index = 0; index < rule_names.size(); ++index) {
        if (rule_names[index] == name) return static_cast<Rule>(index);
    }
    return std::nullopt;
}

}  // namespace shaderpack
