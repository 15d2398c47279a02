#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/findings/diagnostic.h"
#include "compiler/source/text.h"

namespace shaderpack {

/// "`a`, `b` and `c`".  For a help; a message takes `quoted_names`.
std::string quoted_list(std::span<const std::string_view> names);

/// Makes the suggestion the diagnostic's help and its fix, if there is one. The
/// diagnostic's place must be the misspelt word.
Diagnostic with_suggestion(Diagnostic diagnostic, const Suggestion& suggestion);

/// Options often differ only in their first word, as `LUT_STRENGTH` and `SUN_STRENGTH` do.
bool has_another_start(std::string_view written, std::string_view meant);

/// A name that is wrong only in its letter case can mean nothing else.
Safety safety_of_respelling(std::string_view written, std::string_view meant);

/// Empty text removes it. No edit, if the word comes from a macro or runs over two lines.
std::vector<Edit> replace_word(const Place& place, std::string_view word, std::string_view text);

}  // namespace shaderpack
