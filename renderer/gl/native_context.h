#pragma once

#include <memory>

namespace shaderpack {

/// The system's half of a `GlContext`: EGL on Linux and WGL on Windows.
class NativeContext {
public:
    /// Makes an OpenGL 4.5 core debug context current. Throws a `Failure` that says what to
    /// install.
    static std::unique_ptr<NativeContext> open(bool software_only);
    virtual ~NativeContext() = default;

    /// llvmpipe's contexts on one screen read each other's framebuffers with no lock, and now and
    /// then crash there. This many that `open` makes get a screen each.
    virtual unsigned software_screens() const { return 1; }

    /// Sets the variables that Mesa reads as it loads; other drivers ignore them. llvmpipe has
    /// everything in GLSL 4.60 but stops at 4.50 for want of features that no pack can reach.
    static void prepare_mesa(bool software_only);

protected:
    static constexpr const char* mesa_settings[][2] = {{"MESA_GL_VERSION_OVERRIDE", "4.6"},
                                                       {"MESA_GLSL_VERSION_OVERRIDE", "460"}};
};

}  // namespace shaderpack
