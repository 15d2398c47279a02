#include "preview/preview.h"

#include <list>

#include "compiler/source/text.h"
#include "preview/panels/layout.h"
#include "preview/system/file_watch.h"
#include "preview/window/painter.h"
#include "renderer/pipeline/stopwatch.h"

namespace shaderpack::preview {
namespace {

using Clock = std::chrono::steady_clock;

/// The files that the desk now depends on.
class Watches {
public:
    void follow(const Desk& desk) {
        std::vector<std::filesystem::path> paths = {desk.setup.pack};
        if (desk.other) add_once(paths, desk.other->pack);
        if (std::filesystem::path(desk.view.scene).is_absolute())
            paths.emplace_back(desk.view.scene);
        if (std::exchange(paths_, paths) == paths) return;
        watches_.clear();
        for (const std::filesystem::path& path : paths) {
            watches_.emplace_back(WatchedPaths{path}, [this] {
                has_changed_ = true;
                Window::wake();
            });
        }
    }

    void look() {
        for (FileWatch& watch : watches_) watch.look();
    }
    bool take_change() { return has_changed_.exchange(false); }

private:
    std::vector<std::filesystem::path> paths_;
    std::atomic<bool> has_changed_ = false;
    std::list<FileWatch> watches_;
};

/// The window's loop. It draws only when there is input or a new picture.
class Loop {
public:
    explicit Loop(const Setup& setup)
        : window_(setup.pack.filename().string() + " - shaderpack preview", setup.window_size,
                  setup.software_only),
          desk_(setup),
          viewer_([this] { return window_.open_second_context(); }, setup.environment,
                  Window::wake),
          layout_(desk_, window_) {}

    void run() {
        while (!window_.should_close()) {
            watches_.follow(desk_);
            if (watches_.take_change()) {
                desk_.files_changed();
                viewer_.post(desk_.order(), {});
            }
            const bool is_shown = !window_.is_minimised();
            const ViewerThread::News news = viewer_.take_news();
            // The driver may still be reading the pictures that were last shown.
            shown_before_ = desk_.outcome;
            for (const Outcome& outcome : news.outcomes) desk_.receive(outcome);
            for (const Notice& notice : news.notices) desk_.tell(notice);
            const double panel_seconds = is_shown ? draw(news) : 0;
            viewer_.note_shown();
            for (const Outcome& outcome : news.outcomes)
                desk_.setup.on_frame(outcome, panel_seconds);
            if (!window_.should_close()) window_.wait(is_shown ? patience() : std::nullopt);
        }
    }

    void remember_view() {
        if (desk_.setup.view_file.empty()) return;
        desk_.tell(notice_of([&] {
            write_view(desk_.view, desk_.setup.view_file);
            return "";
        }));
    }

    /// The window goes at once, though the driver may be in the middle of a long compile.
    void close() {
        window_.close();
        remember_view();
    }

private:
    double draw(const ViewerThread::News& news) {
        double seconds = 0;
        {
            const Stopwatch stopwatch(seconds);
            const Clock::time_point now = Clock::now();
            const std::chrono::duration<float> elapsed = now - std::exchange(last_frame_, now);
            const Input& input = window_.take_input();
            // An editor on a shared folder sends no notice, but the author comes back from it.
            if (input.focus == true) watches_.look();
            if (input.focus == false) remember_view();
            painter_.prepare(window_.density() * static_cast<float>(desk_.view.text_scale),
                             layout_.take_new_text());
            ImGui::GetIO().DeltaTime = std::max(elapsed.count(), 1e-6F);
            ImGui::NewFrame();
            layout_.draw(
                input, elapsed.count(),
                std::chrono::duration<double>(now - news.busy_since.value_or(now)).count());
            const Order order = desk_.order();
            const std::vector<Errand> errands = desk_.take_errands();
            expects_news_ = std::exchange(posted_, order) != order || news.busy_since ||
                            !errands.empty() || !desk_.outcome.is_settled;
            viewer_.post(order, errands);
            ImGui::Render();
            painter_.paint(*ImGui::GetDrawData());
        }
        window_.show_frame();
        // Dear ImGui needs a frame or two to lay out what an input, or the last news, has opened.
        const bool is_last_news = !news.outcomes.empty() && desk_.outcome.is_settled;
        frames_owed_ = window_.is_in_use() || is_last_news ? 2 : std::max(frames_owed_ - 1, 0);
        return seconds;
    }

    std::optional<double> patience() const {
        if (frames_owed_ > 0) return 0;
        if (layout_.is_flying()) return 1.0 / 60;
        if (expects_news_ || layout_.shows_notice()) return 0.25;
        return std::nullopt;
    }

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> imgui_{ImGui::CreateContext(),
                                                                  ImGui::DestroyContext};
    Window window_;
    Desk desk_;
    Outcome shown_before_;
    ViewerThread viewer_;
    Watches watches_;
    Painter painter_;
    Layout layout_;
    Order posted_;
    Clock::time_point last_frame_ = Clock::now();
    int frames_owed_ = 2;
    bool expects_news_ = false;
};

}  // namespace

void run_window(const Setup& setup) {
    Loop loop(setup);
    try {
        loop.run();
    } catch (...) {
        loop.close();
        throw;
    }
    loop.close();
}

}  // namespace shaderpack::preview
