#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace shaderpack {

/// glslang declares its built-ins by parsing a few hundred kilobytes of GLSL. This cuts that text
/// down to the functions and variables whose names are wanted. An overload goes too if it takes a
/// kind of sampler or image that is not wanted, since nothing converts to one of those.
std::string trim_declarations(std::string_view text,
                              const std::function<bool(std::string_view word)>& is_wanted);

/// The same for the `#define` lines that glslang puts before every shader.
std::string trim_macros(std::string_view text,
                        const std::function<bool(std::string_view word)>& is_wanted);

/// Calls `visit` for each name or keyword in GLSL text.
void for_each_word(std::string_view text, const std::function<void(std::string_view)>& visit);

}  // namespace shaderpack
