#pragma once

#include <span>
#include <string>

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// The `#version` line and the `#extension` lines.
std::string print_header(const StageTree& tree);

/// Whether a token is a decimal with no suffix. NVIDIA's driver gives one no fixed type.
bool is_bare_decimal(Symbol token);

/// Appends one token as the driver gets it. See `StageTree::is_reprinted`.
void print_token(Symbol token, bool is_reprinted, std::string& text);

/// Appends tokens as readable GLSL, with the lines that Iris gives them.
void print_tokens(std::span<const Symbol> tokens, std::string& text, bool is_reprinted = false);

/// The tokens on one line of `print_glsl`. The header's lines have none.
struct PrintedLine {
    std::uint32_t item = no_index;
    TokenRange tokens{};
};
std::vector<PrintedLine> printed_lines(const StageTree& tree);

/// A whole stage.
std::string print_glsl(const StageTree& tree);

}  // namespace shaderpack
