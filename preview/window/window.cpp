#include "preview/window/window.h"

#include <cstdlib>

#include <imgui.h>

#include "compiler/source/failure.h"
#include "preview/window/glfw.h"
#include "renderer/gl/context.h"

namespace shaderpack::preview {
namespace {

/// Those that Dear ImGui's text fields and popups use.
constexpr std::pair<int, decltype(ImGuiKey_Tab)> editing_keys[] = {
    {GLFW_KEY_TAB, ImGuiKey_Tab},
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_UP, ImGuiKey_UpArrow},
    {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {GLFW_KEY_A, ImGuiKey_A},
    {GLFW_KEY_C, ImGuiKey_C},
    {GLFW_KEY_V, ImGuiKey_V},
    {GLFW_KEY_X, ImGuiKey_X},
    {GLFW_KEY_Y, ImGuiKey_Y},
    {GLFW_KEY_Z, ImGuiKey_Z}};

// Dear ImGui 1.87 replaced the fields for input with functions.
#if IMGUI_VERSION_NUM < 18700
void send_keys(const std::set<int>& held, bool control, bool shift) {
    ImGuiIO& io = ImGui::GetIO();
    for (const auto& [key, theirs] : editing_keys) {
        io.KeyMap[theirs] = key;
        io.KeysDown[key] = held.contains(key);
    }
    io.KeyCtrl = control;
    io.KeyShift = shift;
}
void send_button(int button, bool is_down) {
    ImGui::GetIO().MouseDown[button] = is_down;
}
void send_wheel(float turns) {
    ImGui::GetIO().MouseWheel += turns;
}
void send_pointer(const vec2& at) {
    ImGui::GetIO().MousePos = {at.x, at.y};
}
#else
void send_keys(const std::set<int>& held, bool control, bool shift) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    for (const auto& [key, theirs] : editing_keys) io.AddKeyEvent(theirs, held.contains(key));
}
void send_button(int button, bool is_down) {
    ImGui::GetIO().AddMouseButtonEvent(button, is_down);
}
void send_wheel(float turns) {
    ImGui::GetIO().AddMouseWheelEvent(0, turns);
}
void send_pointer(const vec2& at) {
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
}
#endif

[[noreturn]] void fail_without_window(std::string_view problem) {
    const char* reason = nullptr;
    GLFW(glfwGetError)(&reason);
    throw Failure("{} ({}); `shaderpack render` draws pictures without a window", problem,
                  reason != nullptr ? reason : "no reason was given");
}

class SecondContext final : public NativeContext {
public:
    explicit SecondContext(GLFWwindow* window) { GLFW(glfwMakeContextCurrent)(window); }
    ~SecondContext() override { release_(nullptr); }

private:
    decltype(&glfwMakeContextCurrent) release_ = GLFW(glfwMakeContextCurrent);
};

ivec2 size_for_screen() {
    ivec2 size(1440, 860);
    if (GLFWmonitor* monitor = GLFW(glfwGetPrimaryMonitor)()) {
        ivec2 room;
        vec2 density;
        GLFW(glfwGetMonitorWorkarea)(monitor, nullptr, nullptr, &room.x, &room.y);
        GLFW(glfwGetMonitorContentScale)(monitor, &density.x, &density.y);
        size = glm::min(vec2(size) * density, vec2(room) * 0.92F);
    }
    return size;
}

Window& owner_of(GLFWwindow* window) {
    return *static_cast<Window*>(GLFW(glfwGetWindowUserPointer)(window));
}

}  // namespace

Window::Library::Library(bool software_only) : terminate(GLFW(glfwTerminate)) {
    NativeContext::prepare_mesa(software_only);
#if defined(GLFW_PLATFORM_X11) && defined(__linux__)
    // GLFW 3.4 would try Wayland first, whose library prints an error where there is none.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr)
        GLFW(glfwInitHint)(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (GLFW(glfwInit)() == 0) fail_without_window("`preview` needs a display, and found none");
}

Window::Window(const std::string& title, ivec2 size, bool software_only) : library_(software_only) {
    const auto hint = GLFW(glfwWindowHint);
    hint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    hint(GLFW_CONTEXT_VERSION_MINOR, 5);
    hint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    hint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    hint(GLFW_DEPTH_BITS, 0);
    hint(GLFW_STENCIL_BITS, 0);
    if (size == ivec2(0)) size = size_for_screen();
    window_ = GLFW(glfwCreateWindow)(size.x, size.y, title.c_str(), nullptr, nullptr);
    hint(GLFW_VISIBLE, GLFW_FALSE);
    hint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
    if (window_ != nullptr) hidden_ = GLFW(glfwCreateWindow)(1, 1, "", nullptr, window_);
    if (hidden_ == nullptr) fail_without_window("`preview` needs OpenGL 4.5 on this display");
    GLFW(glfwSetWindowSizeLimits)(window_, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    GLFW(glfwMakeContextCurrent)(window_);
    is_software_ = current_driver().is_software;
    if (software_only && !is_software_)
        throw Failure(
            "--software needs Mesa's llvmpipe; on Windows, its opengl32.dll beside the program");
    GLFW(glfwSwapInterval)(1);
    listen();
}

void Window::listen() {
    GLFW(glfwSetWindowUserPointer)(window_, this);
    const GLFWkeyfun on_key = [](GLFWwindow* window, int key, int, int action, int) {
        owner_of(window).events_.emplace_back(Key{key, action});
    };
    const GLFWcharfun on_character = [](GLFWwindow* window, unsigned character) {
        owner_of(window).events_.emplace_back(character);
    };
    const GLFWmousebuttonfun on_button = [](GLFWwindow* window, int button, int action, int) {
        if (button < ImGuiMouseButton_COUNT)
            owner_of(window).events_.emplace_back(Button{button, action == GLFW_PRESS});
    };
    const GLFWscrollfun on_wheel = [](GLFWwindow* window, double, double turns) {
        owner_of(window).events_.emplace_back(Wheel{static_cast<float>(turns)});
    };
    const GLFWcursorposfun on_move = [](GLFWwindow* window, double x, double y) {
        owner_of(window).events_.emplace_back(vec2(x, y));
    };
    const GLFWcursorenterfun on_enter = [](GLFWwindow* window, int has_entered) {
        if (has_entered == 0 && !owner_of(window).has_mouse_ && !ImGui::IsAnyMouseDown())
            owner_of(window).events_.emplace_back(vec2(-FLT_MAX));
    };
    const GLFWwindowfocusfun on_focus = [](GLFWwindow* window, int has_focus) {
        owner_of(window).coming_.focus = has_focus != 0;
    };
    const GLFWdropfun on_drop = [](GLFWwindow* window, int count, const char** paths) {
        owner_of(window).coming_.dropped.assign(paths, paths + count);
    };
    GLFW(glfwSetKeyCallback)(window_, on_key);
    GLFW(glfwSetCharCallback)(window_, on_character);
    GLFW(glfwSetMouseButtonCallback)(window_, on_button);
    GLFW(glfwSetScrollCallback)(window_, on_wheel);
    GLFW(glfwSetCursorPosCallback)(window_, on_move);
    GLFW(glfwSetCursorEnterCallback)(window_, on_enter);
    GLFW(glfwSetWindowFocusCallback)(window_, on_focus);
    GLFW(glfwSetDropCallback)(window_, on_drop);

    const auto read_clipboard = [](auto*) -> const char* {
        return GLFW(glfwGetClipboardString)(nullptr);
    };
    const auto write_clipboard = [](auto*, const char* text) {
        GLFW(glfwSetClipboardString)(nullptr, text);
    };
    ImGui::GetIO().GetClipboardTextFn = read_clipboard;
    ImGui::GetIO().SetClipboardTextFn = write_clipboard;
}

std::unique_ptr<NativeContext> Window::open_second_context() const {
    if (is_software_) return NativeContext::open(true);
    return std::make_unique<SecondContext>(hidden_);
}

void Window::wait(std::optional<double> seconds) const {
    if (!seconds) return GLFW(glfwWaitEvents)();
    *seconds > 0 ? GLFW(glfwWaitEventsTimeout)(*seconds) : GLFW(glfwPollEvents)();
}

void Window::wake() {
    GLFW(glfwPostEmptyEvent)();
}

bool Window::take(const Key& key) {
    if (key.action == GLFW_RELEASE) {
        input_.held.erase(key.key);
    } else {
        input_.held.insert(key.key);
        input_.pressed = key.key;
        input_.is_repeat = key.action == GLFW_REPEAT;
    }
    // The character that a key types belongs to the same frame.
    while (!events_.empty() && std::holds_alternative<unsigned>(events_.front())) {
        take(std::get<unsigned>(events_.front()));
        events_.pop_front();
    }
    return key.action == GLFW_REPEAT;
}

bool Window::take(const Button& button) {
    send_button(button.button, button.is_down);
    return false;
}

bool Window::take(const Wheel& wheel) {
    send_wheel(wheel.turns);
    return true;
}

bool Window::take(unsigned character) {
    ImGui::GetIO().AddInputCharacter(character);
    return true;
}

bool Window::take(const vec2& pointer) {
    if (has_mouse_) {
        input_.captured_motion += pointer - pointer_.value_or(pointer);
        pointer_ = pointer;
        return true;
    }
    ivec2 size;
    GLFW(glfwGetWindowSize)(window_, &size.x, &size.y);
    // On Wayland a window has more pixels than points.
    send_pointer(pointer.x == -FLT_MAX ? pointer
                                       : pointer * ImGui::GetIO().DisplaySize.x /
                                             static_cast<float>(std::max(size.x, 1)));
    return events_.empty() || std::holds_alternative<vec2>(events_.front());
}

const Input& Window::take_input() {
    coming_.held = std::move(input_.held);
    input_ = std::exchange(coming_, {});
    ivec2 size;
    GLFW(glfwGetFramebufferSize)(window_, &size.x, &size.y);
    ImGui::GetIO().DisplaySize = {static_cast<float>(size.x), static_cast<float>(size.y)};
    had_events_ = !events_.empty();
    // One key or button to a frame, so that a slow frame loses no click.
    for (bool goes_on = true; goes_on && !events_.empty();) {
        const Event event = events_.front();
        events_.pop_front();
        goes_on = std::visit([this](const auto& each) { return this->take(each); }, event);
    }
    const auto either = [&](int left, int right) {
        return input_.held.contains(left) || input_.held.contains(right);
    };
    send_keys(input_.held, either(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
              either(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT));
    return input_;
}

void Window::show_frame() const {
    GLFW(glfwSwapBuffers)(window_);
    require_live_context();
}

bool Window::should_close() const {
    return GLFW(glfwWindowShouldClose)(window_) != 0;
}

void Window::close() const {
    GLFW(glfwSetWindowShouldClose)(window_, GLFW_TRUE);
    GLFW(glfwHideWindow)(window_);
}

bool Window::is_minimised() const {
    ivec2 size;
    GLFW(glfwGetFramebufferSize)(window_, &size.x, &size.y);
    return size.x == 0 || size.y == 0 || GLFW(glfwGetWindowAttrib)(window_, GLFW_ICONIFIED) != 0 ||
           GLFW(glfwGetWindowAttrib)(window_, GLFW_VISIBLE) == 0;
}

float Window::density() const {
    float density = 1;
    GLFW(glfwGetWindowContentScale)(window_, &density, nullptr);
    return density;
}

void Window::capture_mouse(bool captures) {
    if (std::exchange(has_mouse_, captures) == captures) return;
    pointer_.reset();
    std::erase_if(events_, [](const Event& event) { return std::holds_alternative<vec2>(event); });
    GLFW(glfwSetInputMode)
    (window_, GLFW_CURSOR, captures ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
}

}  // namespace shaderpack::preview
