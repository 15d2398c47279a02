#pragma once

#include <string>
#include <string_view>

namespace shaderpack {

/// Text that stays text in HTML, SVG or XML, in an element or a quoted attribute.
std::string escape_markup(std::string_view text);

}  // namespace shaderpack
