#include <cstdlib>

// Not epoxy's WGL: changing contexts through it needs the DllMain that a static build lacks.
#include <GL/gl.h>
#include <GL/wglext.h>
#include <windows.h>

#include "compiler/source/failure.h"
#include "renderer/gl/context.h"
#include "renderer/gl/native_context.h"

namespace shaderpack {
namespace {

/// WGL gives a context only to a window. This one is never shown.
class WglContext final : public NativeContext {
public:
    ~WglContext() override {
        wglMakeCurrent(nullptr, nullptr);
        if (context_ != nullptr) wglDeleteContext(context_);
        ReleaseDC(window_, surface_);
        DestroyWindow(window_);
    }

    bool start() {
        const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                           .nVersion = 1,
                                           .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                           .iPixelType = PFD_TYPE_RGBA,
                                           .cColorBits = 24};
        if (!SetPixelFormat(surface_, ChoosePixelFormat(surface_, &format), &format)) return false;
        // The function that makes a core context can be found only while an old one is current.
        if (!change_to(wglCreateContext(surface_))) return false;
        const auto create = reinterpret_cast<PFNWGLCREATECONTEXTATTRIBSARBPROC>(
            reinterpret_cast<void (*)()>(wglGetProcAddress("wglCreateContextAttribsARB")));
        constexpr int attributes[] = {WGL_CONTEXT_MAJOR_VERSION_ARB,
                                      4,
                                      WGL_CONTEXT_MINOR_VERSION_ARB,
                                      5,
                                      WGL_CONTEXT_PROFILE_MASK_ARB,
                                      WGL_CONTEXT_CORE_PROFILE_BIT_ARB,
                                      WGL_CONTEXT_FLAGS_ARB,
                                      WGL_CONTEXT_DEBUG_BIT_ARB,
                                      0};
        return create != nullptr && change_to(create(surface_, nullptr, attributes));
    }

private:
    bool change_to(HGLRC next) {
        if (context_ != nullptr) wglDeleteContext(context_);
        context_ = next;
        return next != nullptr && wglMakeCurrent(surface_, next);
    }

    HWND window_ = CreateWindowExW(0, L"STATIC", L"shaderpack", WS_POPUP, 0, 0, 1, 1, nullptr,
                                   nullptr, nullptr, nullptr);
    HDC surface_ = GetDC(window_);
    HGLRC context_ = nullptr;
};

}  // namespace

void NativeContext::prepare_mesa(bool software_only) {
    for (const auto& [name, value] : mesa_settings) {
        if (std::getenv(name) == nullptr) _putenv_s(name, value);
    }
    if (software_only) _putenv_s("GALLIUM_DRIVER", "llvmpipe");
}

std::unique_ptr<NativeContext> NativeContext::open(bool software_only) {
    prepare_mesa(software_only);
    auto context = std::make_unique<WglContext>();
    if (!context->start()) {
        throw Failure(
            "no driver gave an OpenGL context. Drawing needs OpenGL 4.5: install your GPU's "
            "driver, or put Mesa's opengl32.dll beside shaderpack.exe");
    }
    if (software_only && !current_driver().is_software)
        throw Failure("--software needs Mesa's opengl32.dll beside shaderpack.exe");
    return context;
}

}  // namespace shaderpack
