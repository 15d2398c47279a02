#pragma once

#include <climits>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace shaderpack {

class NativeContext;

struct Driver {
    std::string vendor;
    std::string renderer;
    std::string version;
    bool is_software = false;
    std::vector<std::string> extensions;               ///< Without `GL_`.
    std::int64_t video_bytes = std::int64_t{4} << 30;  ///< A modest guess, unless a GPU says.
    /// How many threads can safely draw at once, each with a context of its own.
    unsigned most_threads = UINT_MAX;

    std::string name() const { return renderer + ' ' + version; }
};

/// An OpenGL 4.5 core context with no window, current on the thread that made it. Nothing loads a
/// driver until one is made.
class GlContext {
public:
    /// Takes the first GPU that works, or else Mesa's llvmpipe. Throws a `Failure` that says what
    /// to install.
    explicit GlContext(bool software_only = false);
    /// For the context of a window, which is already current.
    explicit GlContext(std::unique_ptr<NativeContext> native);
    ~GlContext();
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

    const Driver& driver() const { return driver_; }
    /// How many there are in this process.
    static int open_count();

    /// The driver's messages for the GL errors since the last call.
    std::vector<std::string> take_errors();

private:
    std::vector<std::string> errors_;  ///< First, since the driver may write here until it closes.
    std::unique_ptr<NativeContext> native_;
    Driver driver_;
};

/// Of the current context, like the next.
Driver current_driver();
std::string gl_vendor();

/// Throws `Failure` if the driver has been reset, which only a window's contexts are told of.
void require_live_context();

/// A limit such as GL_MAX_TEXTURE_SIZE.
int gl_limit(unsigned name);

}  // namespace shaderpack
