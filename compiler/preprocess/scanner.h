#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "compiler/preprocess/token.h"

namespace shaderpack {

/// The loader runs one preprocessor over both kinds of file. In properties the blanks and comments
/// are part of the result, and a backslash counts as a letter.
enum class Dialect : std::uint8_t { Glsl, Properties };

/// Whether Java allows a character above ASCII to start a name, in text read as Latin-1.
bool is_latin1_letter(char character);

/// The length of the token that `text` starts with. `text` does not start with a blank or a
/// comment.
std::size_t token_length(std::string_view text, Dialect dialect);

/// The tokens of GLSL text that has no comments or directives, all placed at `location`.
std::vector<Token> scan_fragment(std::string_view text, Location location = {});

/// Whether two tokens written with nothing between them could read as something else.
bool could_join(Symbol left, Symbol right);

}  // namespace shaderpack
