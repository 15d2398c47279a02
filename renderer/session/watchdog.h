#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "renderer/gl/context.h"
#include "renderer/gl/fence.h"
#include "renderer/pipeline/observer.h"

namespace shaderpack {

/// How long one pass may take.
struct TimeLimit {
    /// For a picture of up to 1920x1080; a larger one gets more in proportion.
    double seconds = 60;
    /// Called on another thread, while the one that draws is held in the driver. OpenGL has no way
    /// to stop a pass, so the process ends with status 1 when this returns. Without it there is no
    /// limit.
    std::function<void(const Diagnostic&)> last_words;
};

/// Ends the process when a pass takes too long. Waiting for each pass would let a GPU idle, so
/// there it waits at the end of the frame, for one after another.
class Watchdog : public Observer {
public:
    Watchdog(TimeLimit limit, const Driver& driver);
    ~Watchdog() override;
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;

    void before(const PassRun& run) override;
    void before_rehearsal() override;
    void after(const PassRun& run) override;
    void reach(std::string_view point) override;

    /// Asked as it waits for a frame. If it says so, the GPU is left to finish that alone.
    std::function<bool()> gives_up = [] { return false; };

private:
    struct Job {
        std::string pass;
        Place place;
        bool is_alone = true;  ///< No earlier pass can still be running.
        std::chrono::steady_clock::time_point deadline;
    };
    struct Unfinished {
        Job job;
        Fence end;
    };

    std::chrono::milliseconds allowed() const {
        return std::chrono::milliseconds(static_cast<std::int64_t>(limit_.seconds * 1000));
    }
    void begin(std::optional<Job> job);
    void wait();
    void watch();

    TimeLimit limit_;
    bool waits_for_each_;  ///< It costs llvmpipe nothing.
    std::deque<Unfinished> unfinished_;
    std::mutex mutex_;
    std::condition_variable closing_;
    std::optional<Job> job_;
    bool is_closing_ = false;
    std::thread thread_;  ///< Last, since it reads the rest.
};

}  // namespace shaderpack
