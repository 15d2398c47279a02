#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "renderer/play/playtester.h"

namespace shaderpack {

/// Threads that each keep a `Playtester`. A driver compiles on the thread that asks, and llvmpipe
/// runs vertex stages there too, so several contexts are what keeps several cores busy.
class Crew {
public:
    using Job = std::function<void(std::size_t item, Playtester&)>;

    Crew(unsigned most_threads, std::function<std::unique_ptr<Playtester>()> hire)
        : most_threads_(most_threads), hire_(std::move(hire)) {}

    /// As `parallel_for`.
    void run(std::size_t count, const Job& job);

private:
    void work(const std::stop_token& stop);

    unsigned most_threads_;
    std::function<std::unique_ptr<Playtester>()> hire_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    const Job* job_ = nullptr;
    std::size_t count_ = 0;
    std::size_t next_ = 0;
    std::size_t running_ = 0;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;  ///< Last, since they use the rest.
};

}  // namespace shaderpack
