#pragma once

#include <atomic>
#include <functional>
#include <thread>

#include "compiler/package/snapshot.h"

namespace shaderpack::preview {

/// Calls `on_change`, on a thread of its own, whenever a pack's sources or inputs have changed.
class FileWatch {
public:
    FileWatch(WatchedPaths paths, std::function<void()> on_change);

    /// Has it look at the files within a moment, for shared folders that send no notice.
    void look() { should_look_ = true; }

private:
    void run(const std::stop_token& stop, Snapshot seen);

    WatchedPaths paths_;
    std::function<void()> on_change_;
    std::atomic<bool> should_look_ = true;
    std::jthread thread_;  ///< Last, since it reads the rest.
};

}  // namespace shaderpack::preview
