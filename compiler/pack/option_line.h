#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/preprocess/lexer.h"

namespace shaderpack {

/// A line that has the shape of an option. The views point into the line.
struct OptionLine {
    MarkedLine::Kind kind;
    bool is_boolean = false;
    std::string_view name;
    std::string_view marked;  ///< As `MarkedLine::text`.
    std::string_view default_value;
    std::string_view comment;
    /// The text between the brackets of a value option.
    std::string_view list;
};

/// Reads a raw line as Iris does. A boolean is an option only if some line refers to it.
std::optional<OptionLine> read_option_line(std::string_view line);

/// The name in a line that is exactly `#ifdef NAME` or `#ifndef NAME`; otherwise empty.
std::string_view read_switch_reference(std::string_view line);

}  // namespace shaderpack
