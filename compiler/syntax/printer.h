#pragma once

#include <span>
#include <string>

#include "compiler/syntax/stage_tree.h"

namespace shaderpack {

/// The `#version` line and the `#extension` lines.
std::string print_header(const StageTree& tree);

/// Appends tokens as readable GLSL, a statement to a line.
void print_tokens(std::span<const Symbol> tokens, std::string& text);

/// A whole stage.
std::string print_glsl(const StageTree& tree);

}  // namespace shaderpack
