#pragma once

#include <condition_variable>
#include <thread>

#include "preview/viewer/viewer.h"
#include "renderer/gl/native_context.h"

namespace shaderpack::preview {

/// A line for the author, about something that was asked for.
struct Notice {
    std::string text;
    bool is_error = false;
};

/// What `work` returns, or else why it failed.
Notice notice_of(const std::function<std::string()>& work);

/// Work that needs the driver. It returns what to tell the author.
using Errand = std::function<std::string(Viewer&)>;

/// A `Viewer` on a thread of its own, so that no compile or slow frame holds up the window. It
/// follows the latest order, and sleeps when the picture has settled.
class ViewerThread {
public:
    /// Both functions are called on the new thread, `on_news` whenever there is any.
    ViewerThread(std::function<std::unique_ptr<NativeContext>()> open_context,
                 Environment environment, std::function<void()> on_news);

    /// The errands are run once the order has been followed.
    void post(Order order, const std::vector<Errand>& errands);

    struct News {
        std::vector<Outcome> outcomes;  ///< Oldest first.
        std::vector<Notice> notices;
        /// Since when it has been at its present frame or errand, if it is at one.
        std::optional<std::chrono::steady_clock::time_point> busy_since;
    };
    /// Throws whatever has ended the thread.
    News take_news();
    /// Says that the window has shown the news that it took.
    void note_shown();

private:
    void run(const std::stop_token& stop, Viewer& viewer);

    std::function<void()> on_news_;
    std::mutex mutex_;
    std::condition_variable_any posted_;
    Order order_;
    std::vector<Errand> errands_;
    News news_;
    std::atomic<bool> is_overtaken_ = false;
    /// After a save, so that the window does not queue behind another frame on the GPU.
    bool lets_window_show_ = false;
    std::exception_ptr end_;
    std::jthread thread_;  ///< Last, since it reads the rest.
};

}  // namespace shaderpack::preview
