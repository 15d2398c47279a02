#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <set>
#include <vector>

#include <epoxy/egl.h>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "renderer/gl/native_context.h"

namespace shaderpack {
namespace {

[[noreturn]] void fail_without_driver(std::string_view problem) {
    throw Failure(
        "{}. Drawing needs OpenGL 4.5 through EGL: install your GPU's driver, or Mesa's software "
        "one (on Debian and Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)",
        problem);
}

bool is_software_device(EGLDeviceEXT device) {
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
                          [](EGLDeviceEXT device) { return !is_software_device(device); });
    return devices;
}

/// Mesa keeps a display, and so a screen, for each distinct list of attributes. A device takes
/// none, but no list is not the same to it as an empty one.
std::set<EGLDisplay> displays_of(EGLDeviceEXT device) {
    std::set<EGLDisplay> displays = {
        eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr)};
    constexpr EGLint nothing[] = {EGL_NONE};
    if (is_software_device(device))
        displays.insert(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nothing));
    return displays;
}

std::mutex displays_mutex;
std::multiset<EGLDisplay> displays_in_use;

class EglContext final : public NativeContext {
public:
    explicit EglContext(EGLDeviceEXT device) : displays_(displays_of(device)) {
        const std::lock_guard lock(displays_mutex);
        display_ = std::ranges::min(displays_, {},
                                    [](EGLDisplay each) { return displays_in_use.count(each); });
        displays_in_use.insert(display_);
    }

    ~EglContext() override {
        const std::lock_guard lock(displays_mutex);
        displays_in_use.extract(display_);
        if (context_ == EGL_NO_CONTEXT) return;
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    bool start() {
        constexpr EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                         4,
                                         EGL_CONTEXT_MINOR_VERSION,
                                         5,
                                         EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                         EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                         EGL_CONTEXT_OPENGL_DEBUG,
                                         EGL_TRUE,
                                         EGL_NONE};
        if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
        return context_ != EGL_NO_CONTEXT &&
               eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    }

    unsigned software_screens() const override { return displays_.size(); }

private:
    std::set<EGLDisplay> displays_;
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

void NativeContext::prepare_mesa(bool software_only) {
    for (const auto& [name, value] : mesa_settings) setenv(name, value, 0);
    if (!software_only) return;
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    // Mesa 26 warns of that setting even where EGL is asked for its software device.
    setenv("EGL_LOG_LEVEL", "fatal", 0);
    setenv("__GLX_VENDOR_LIBRARY_NAME", "mesa", 1);
}

std::unique_ptr<NativeContext> NativeContext::open(bool software_only) {
    prepare_mesa(false);  // EGL offers llvmpipe as a device of its own.
    for (EGLDeviceEXT device : list_devices()) {
        if (software_only && !is_software_device(device)) continue;
        if (auto context = std::make_unique<EglContext>(device); context->start()) return context;
    }
    fail_without_driver(software_only ? "Mesa's software driver is not installed"
                                      : "no driver gave an OpenGL context");
}

}  // namespace shaderpack
