#pragma once

#include <array>
#include <string>
#include <string_view>

#include "compiler/findings/diagnostic.h"

namespace shaderpack {

/// "vec3" for glslang's " temp 3-component vector of float".
std::string plain_type(std::string_view description);

/// The rule, message and help for an error of glslang's. `subject` is the token that it is about,
/// as the author spelt it. A text that is not known here is passed on as it is.
Diagnostic plain_words(std::string_view text, std::string_view subject);

/// The last two things that an error quotes, read as types.
std::array<std::string, 2> quoted_types(std::string_view text);

}  // namespace shaderpack
