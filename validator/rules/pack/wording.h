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

}  // namespace shaderpack
