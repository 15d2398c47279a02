#include "preview/system/file_watch.h"

#include "preview/system/system.h"

namespace shaderpack::preview {

FileWatch::FileWatch(WatchedPaths paths, std::function<void()> on_change)
    : paths_(std::move(paths)),
      on_change_(std::move(on_change)),
      thread_(std::bind_front(&FileWatch::run, this), take_snapshot(paths_)) {}

void FileWatch::run(const std::stop_token& stop, Snapshot seen) {
    using namespace std::chrono_literals;
    std::vector<std::filesystem::path> places(paths_.inputs.begin(), paths_.inputs.end());
    places.push_back(paths_.pack);
    auto notices = ChangeNotices::listen(places);
    const auto compare = [&] {
        Snapshot now = take_snapshot(paths_);
        if (now != seen) on_change_();
        seen = std::move(now);
    };
    while (!stop.stop_requested()) {
        if (!notices->wait(200ms) && !should_look_.exchange(false)) continue;
        // An editor saves in several steps.
        for (int step = 0; step < 50 && notices->wait(3ms);) ++step;
        compare();
        // Folders may have come or gone, and files been written to them meanwhile.
        notices = ChangeNotices::listen(places);
        compare();
    }
}

}  // namespace shaderpack::preview
