#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "compiler/preprocess/token.h"

namespace shaderpack {

/// Reads what follows `#define`. Empty if the loader would ignore the line.
std::optional<Macro> read_macro_definition(std::span<const Token> tokens);

/// A macro without parameters, for the loader's own definitions and for options' values.
Macro make_macro(Symbol name, std::string_view body, Location location = {});

}  // namespace shaderpack
