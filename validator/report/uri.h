#pragma once

#include <string>
#include <string_view>

namespace shaderpack {

/// A path with `/` between its parts, as a URI spells it.
std::string uri_path(std::string_view path);

/// Turns each `%XX` into its byte.
std::string unescape_uri(std::string text);

}  // namespace shaderpack
