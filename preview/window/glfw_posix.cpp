#include <dlfcn.h>

#include "compiler/source/failure.h"
#include "preview/window/glfw.h"

namespace shaderpack::preview {

void* find_in_glfw(const char* function) {
    static void* const library = dlopen("libglfw.so.3", RTLD_NOW);
    void* const found = library != nullptr ? dlsym(library, function) : nullptr;
    if (found != nullptr) return found;
    throw Failure(
        "`preview` needs GLFW 3.3 for its window (on Debian and Ubuntu: apt install libglfw3); "
        "`shaderpack render` draws pictures without one");
}

}  // namespace shaderpack::preview
