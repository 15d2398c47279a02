#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace shaderpack {

/// Evaluates the condition of `program.<name>.enabled`: names, `!`, `&&`, `||` and brackets. A name
/// is any run of other characters, with its spaces removed. Empty if the condition is malformed,
/// which Iris takes as true.
std::optional<bool> evaluate_program_switch(
    std::string_view condition, const std::function<bool(std::string_view)>& value_of_name);

}  // namespace shaderpack
