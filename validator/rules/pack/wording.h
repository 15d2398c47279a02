#pragma once

#include <span>
#include <string>
#include <string_view>

#include "compiler/source/diagnostic.h"
#include "compiler/source/text.h"

namespace shaderpack {

/// "`a`, `b` and `c`". Rules that merge many faults of one kind into a finding name them this way.
std::string quoted_list(std::span<const std::string_view> names);

/// Makes the suggestion the diagnostic's help and its replacement, if there is one. The
/// diagnostic's place must be the misspelt word.
Diagnostic with_suggestion(Diagnostic diagnostic, const Suggestion& suggestion);

}  // namespace shaderpack
