#include "preview/viewer/viewer_thread.h"

namespace shaderpack::preview {

Notice notice_of(const std::function<std::string()>& work) {
    try {
        return {work()};
    } catch (const std::runtime_error& failure) {
        return {failure.what(), true};
    }
}

ViewerThread::ViewerThread(std::function<std::unique_ptr<NativeContext>()> open_context,
                           Environment environment, std::function<void()> on_news)
    : on_news_(std::move(on_news)),
      thread_([this, open = std::move(open_context),
               installed = std::move(environment)](const std::stop_token& stop) {
          try {
              GlContext context(open());
              Viewer viewer(context, installed, [this] { return is_overtaken_.load(); });
              run(stop, viewer);
          } catch (...) {
              const std::lock_guard lock(mutex_);
              end_ = std::current_exception();
              on_news_();
          }
      }) {}

void ViewerThread::run(const std::stop_token& stop, Viewer& viewer) {
    const auto has_work = [&] {
        return !errands_.empty() || (!lets_window_show_ && viewer.is_behind(order_));
    };
    std::unique_lock lock(mutex_);
    // What the author has asked to be saved is saved, even as the window closes.
    while (posted_.wait(lock, stop, has_work) && !(stop.stop_requested() && errands_.empty())) {
        const Order order = order_;
        const std::vector<Errand> errands = std::exchange(errands_, {});
        news_.busy_since = std::chrono::steady_clock::now();
        is_overtaken_ = false;
        lock.unlock();
        std::vector<Notice> notices;
        bool is_drawn = !viewer.is_behind(order) || viewer.follow(order);
        for (const Errand& errand : errands) {
            notices.push_back(notice_of([&] { return errand(viewer); }));
            is_drawn = viewer.follow(order);
        }
        lock.lock();
        news_.busy_since.reset();
        if (is_drawn) {
            const Outcome& outcome = news_.outcomes.emplace_back(viewer.outcome());
            lets_window_show_ =
                std::ranges::count(outcome.subjects, Change::Files, &SubjectOutcome::change) > 0;
        }
        news_.notices.insert(news_.notices.end(), notices.begin(), notices.end());
        on_news_();
    }
}

void ViewerThread::post(Order order, const std::vector<Errand>& errands) {
    {
        const std::lock_guard lock(mutex_);
        if (order.revision != order_.revision) is_overtaken_ = true;
        order_ = std::move(order);
        errands_.insert(errands_.end(), errands.begin(), errands.end());
    }
    posted_.notify_one();
}

void ViewerThread::note_shown() {
    {
        const std::lock_guard lock(mutex_);
        if (news_.outcomes.empty()) lets_window_show_ = false;
    }
    posted_.notify_one();
}

ViewerThread::News ViewerThread::take_news() {
    const std::lock_guard lock(mutex_);
    if (end_) std::rethrow_exception(end_);
    return std::exchange(news_, {.busy_since = news_.busy_since});
}

}  // namespace shaderpack::preview
