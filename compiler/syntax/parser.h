#pragma once

#include <cstdint>
#include <span>

#include "compiler/syntax/declaration.h"

namespace shaderpack {

/// Iris parses a stage with the keywords of the version that the pack wrote, not the one that it
/// raises it to.
enum class Keywords : std::uint8_t { Before130, Before400, All };

Keywords keywords_of(int glsl_version);

/// Whether a word can name something.
bool is_name(Symbol word, Keywords keywords);

/// Parses the tokens of one top-level declaration with the grammar that Iris accepts, and resolves
/// its local names. Throws `Failure` past the limit on nesting.
Declaration parse_declaration(std::span<const Symbol> tokens, Keywords keywords);

}  // namespace shaderpack
