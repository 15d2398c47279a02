#include "renderer/gl/context.h"

#include <cstdlib>

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

[[noreturn]] void fail_without_driver(std::string_view problem) {
    throw Failure(
        "{}. Drawing needs OpenGL 4.5 through EGL: install your GPU's driver, or Mesa's software "
        "one (on Debian and Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)",
        problem);
}

bool is_software(EGLDeviceEXT device) {
    const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions != nullptr && has_text(extensions, "EGL_MESA_device_software");
}

/// GPUs first.
std::vector<EGLDeviceEXT> list_devices() {
    if (!epoxy_has_egl()) fail_without_driver("libEGL is not installed");
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        fail_without_driver("EGL has no driver");
    }
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
    devices.resize(count);
    std::stable_partition(devices.begin(), devices.end(),
                          [](EGLDeviceEXT device) { return !is_software(device); });
    return devices;
}

std::string text_of(const GLubyte* text) {
    return reinterpret_cast<const char*>(text);
}

void GLAPIENTRY record_error(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                             GLsizei /*length*/, const GLchar* message, const void* errors) {
    if (type != GL_DEBUG_TYPE_ERROR || source != GL_DEBUG_SOURCE_API) return;
    add_once(*static_cast<std::vector<std::string>*>(const_cast<void*>(errors)), message);
}

}  // namespace

GlContext::GlContext(bool software_only) {
    // llvmpipe has everything in GLSL 4.60 but stops at 4.50 for want of features that no pack can
    // reach. Other drivers ignore these.
    setenv("MESA_GL_VERSION_OVERRIDE", "4.6", 0);
    setenv("MESA_GLSL_VERSION_OVERRIDE", "460", 0);
    for (EGLDeviceEXT device : list_devices()) {
        if ((software_only && !is_software(device)) || !open(device)) continue;
        driver_ = {text_of(glGetString(GL_VENDOR)), text_of(glGetString(GL_RENDERER)),
                   text_of(glGetString(GL_VERSION)), is_software(device), gl_extensions()};
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(record_error, &errors_);
        return;
    }
    fail_without_driver(software_only ? "Mesa's software driver is not installed"
                                      : "no driver gave an OpenGL context");
}

bool GlContext::open(void* device) {
    constexpr EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     4,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     5,
                                     EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                     EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                     EGL_CONTEXT_OPENGL_DEBUG,
                                     EGL_TRUE,
                                     EGL_NONE};
    display_ = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    return context_ != EGL_NO_CONTEXT &&
           eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

GlContext::~GlContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

std::vector<std::string> GlContext::take_errors() {
    return std::exchange(errors_, {});
}

std::vector<std::string> gl_extensions() {
    std::vector<std::string> names(gl_limit(GL_NUM_EXTENSIONS));
    for (GLuint index = 0; index < names.size(); ++index) {
        names[index] = text_of(glGetStringi(GL_EXTENSIONS, index)).substr(3);
    }
    return names;
}

int gl_limit(unsigned name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace shaderpack
