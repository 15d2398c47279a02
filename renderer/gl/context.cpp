#include "renderer/gl/context.h"

#include <atomic>
#include <mutex>
#include <utility>

#include <epoxy/gl.h>

#include "compiler/source/failure.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"
#include "renderer/gl/native_context.h"

namespace shaderpack {
namespace {

std::atomic<int> open_contexts = 0;

std::string text_of(const GLubyte* text) {
    return reinterpret_cast<const char*>(text);
}

void GLAPIENTRY record_error(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                             GLsizei /*length*/, const GLchar* message, const void* errors) {
    if (type != GL_DEBUG_TYPE_ERROR || source != GL_DEBUG_SOURCE_API) return;
    add_once(*static_cast<std::vector<std::string>*>(const_cast<void*>(errors)), message);
}

/// NVIDIA's driver has one set of such threads for all contexts, and crashes if two change it at
/// once.
void compile_on_all_cores() {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    const unsigned cores = thread_count(0);
    if (static_cast<unsigned>(gl_limit(GL_MAX_SHADER_COMPILER_THREADS_KHR)) != cores)
        glMaxShaderCompilerThreadsKHR(cores);
}

}  // namespace

GlContext::GlContext(bool software_only) : GlContext(NativeContext::open(software_only)) {}

GlContext::GlContext(std::unique_ptr<NativeContext> native)
    : native_(std::move(native)), driver_(current_driver()) {
    if (driver_.is_software) driver_.most_threads = native_->software_screens();
    if (contains(driver_.extensions, "KHR_parallel_shader_compile") && !driver_.is_software)
        compile_on_all_cores();
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(record_error, &errors_);
    ++open_contexts;
}

GlContext::~GlContext() {
    --open_contexts;
}

int GlContext::open_count() {
    return open_contexts;
}

std::vector<std::string> GlContext::take_errors() {
    return std::exchange(errors_, {});
}

std::string gl_vendor() {
    return text_of(glGetString(GL_VENDOR));
}

Driver current_driver() {
    Driver driver{gl_vendor(), text_of(glGetString(GL_RENDERER)), text_of(glGetString(GL_VERSION))};
    driver.is_software = has_text(driver.renderer, "llvmpipe");
    for (int index = 0; index < gl_limit(GL_NUM_EXTENSIONS); ++index)
        driver.extensions.push_back(text_of(glGetStringi(GL_EXTENSIONS, index)).substr(3));
    if (!driver.is_software && contains(driver.extensions, "NVX_gpu_memory_info"))
        driver.video_bytes = std::int64_t{gl_limit(GL_GPU_MEMORY_INFO_DEDICATED_VIDMEM_NVX)} << 10;
    return driver;
}

void require_live_context() {
    if (glGetGraphicsResetStatus() == GL_NO_ERROR) return;
    throw Failure(
        "the GPU's driver was reset, as happens when a pass takes seconds; look for a loop that "
        "never ends, then start again");
}

int gl_limit(unsigned name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace shaderpack
