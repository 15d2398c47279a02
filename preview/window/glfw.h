#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

/// `GLFW(glfwInit)()` calls a function of GLFW's. On Linux the library, and the display's libraries
/// with it, are loaded by the first such call, so that the other commands start without them.
#ifdef _WIN32
#define GLFW(function) function
#else
// NOLINTBEGIN(bugprone-macro-parentheses)
#define GLFW(function) \
    reinterpret_cast<decltype(&function)>(shaderpack::preview::find_in_glfw(#function))
// NOLINTEND(bugprone-macro-parentheses)
#endif

namespace shaderpack::preview {

/// Throws `Failure`.
void* find_in_glfw(const char* function);

}  // namespace shaderpack::preview
