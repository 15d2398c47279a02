#include "renderer/gl/fence.h"

#include <epoxy/gl.h>

namespace shaderpack {

Fence::Fence()
    : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0),
            [](void* sync) { glDeleteSync(static_cast<GLsync>(sync)); }) {}

bool Fence::is_passed() const {
    return glClientWaitSync(static_cast<GLsync>(sync_.get()), 0, 0) != GL_TIMEOUT_EXPIRED;
}

bool Fence::wait(const std::function<bool()>& gives_up) const {
    constexpr GLuint64 nanoseconds = 1'000'000;
    while (glClientWaitSync(static_cast<GLsync>(sync_.get()), GL_SYNC_FLUSH_COMMANDS_BIT,
                            nanoseconds) == GL_TIMEOUT_EXPIRED) {
        if (gives_up()) return false;
    }
    return true;
}

}  // namespace shaderpack
