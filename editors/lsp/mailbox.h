#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <utility>
#include <vector>

namespace shaderpack::lsp {

using Clock = std::chrono::steady_clock;

/// Tasks that any thread may leave for one thread to run.
class Mailbox {
public:
    void post(std::function<void()> task) {
        const std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
        arrived_.notify_one();
    }

    /// Waits for a task, the deadline or a stop, then runs all that are there, in order.
    void run(Clock::time_point deadline, const std::stop_token& stop = {}) {
        std::unique_lock lock(mutex_);
        arrived_.wait_until(lock, stop, deadline, [&] { return !tasks_.empty(); });
        const auto tasks = std::exchange(tasks_, {});
        lock.unlock();
        for (const auto& task : tasks) task();
    }

private:
    std::mutex mutex_;
    std::condition_variable_any arrived_;
    std::vector<std::function<void()>> tasks_;
};

/// A deadline for a thread that has nothing planned.
inline Clock::time_point much_later() {
    return Clock::now() + std::chrono::hours(1);
}

}  // namespace shaderpack::lsp
