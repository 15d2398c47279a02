#pragma once

#include <string>
#include <string_view>

namespace shaderpack {

/// With the files' own bytes, so that it applies. It is short where the changes are small.
std::string unified_diff(std::string_view path, std::string_view before, std::string_view after);

}  // namespace shaderpack
