#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <variant>

#include "renderer/gl/native_context.h"
#include "renderer/scene/math.h"

struct GLFWwindow;

namespace shaderpack::preview {

/// What the author did since the last frame. Keys are GLFW's, so they go by their place on the
/// keyboard, as in the game.
struct Input {
    std::set<int> held;
    /// The key that has just gone down or repeats, if any. There is at most one in a frame.
    std::optional<int> pressed;
    bool is_repeat = false;
    vec2 captured_motion{0};
    std::vector<std::filesystem::path> dropped;
    std::optional<bool> focus;  ///< If it has come or gone.
};

/// The system's window, with an OpenGL context that is current on this thread. It hands its input
/// to Dear ImGui, whose context must outlive it.
class Window {
public:
    /// `size` is 0 for one that suits the screen. Throws a `Failure` that points to `render`.
    Window(const std::string& title, ivec2 size, bool software_only);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Makes another context current, on another thread. On a GPU it shares its textures with the
    /// window's. llvmpipe's does not, since it needs a screen of its own.
    std::unique_ptr<NativeContext> open_second_context() const;

    /// Until there is input or a `wake`, or for so many seconds.
    void wait(std::optional<double> seconds) const;
    /// From any thread.
    static void wake();

    /// Starts a frame's input.
    const Input& take_input();
    /// Whether the last `take_input` had any, or more is waiting.
    bool is_in_use() const { return had_events_ || !events_.empty(); }
    /// Throws `Failure` if the context has been lost.
    void show_frame() const;

    bool should_close() const;
    void close() const;
    bool is_minimised() const;
    /// The screen's pixels to one of an ordinary screen.
    float density() const;
    /// Hides the pointer and gives its movement to `Input::captured_motion`.
    void capture_mouse(bool captures);
    bool has_mouse() const { return has_mouse_; }

private:
    struct Library {
        explicit Library(bool software_only);
        ~Library() { terminate(); }

        void (*terminate)();
    };
    struct Key {
        int key;
        int action;
    };
    struct Button {
        int button;
        bool is_down;
    };
    struct Wheel {
        float turns;
    };
    /// Also a character, or where the pointer is.
    using Event = std::variant<Key, Button, Wheel, unsigned, vec2>;

    void listen();
    /// Each says whether a frame can take more after it.
    bool take(const Key& key);
    bool take(const Button& button);
    bool take(const Wheel& wheel);
    bool take(unsigned character);
    bool take(const vec2& pointer);

    Library library_;
    GLFWwindow* window_ = nullptr;
    GLFWwindow* hidden_ = nullptr;
    std::deque<Event> events_;
    Input coming_;  ///< What needs no queue.
    Input input_;
    std::optional<vec2> pointer_;
    bool had_events_ = false;
    bool is_software_ = false;
    bool has_mouse_ = false;
};

}  // namespace shaderpack::preview
