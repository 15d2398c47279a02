#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "renderer/play/playtester.h"

namespace shaderpack {

/// Threads that each keep a `Tester`. A driver compiles on the thread that asks, and llvmpipe runs
/// vertex stages there too, so several contexts are what keeps several cores busy.
class Crew {
public:
    using Job = std::function<void(std::size_t item, Tester&)>;

    Crew(unsigned most_threads, std::function<std::unique_ptr<Tester>()> hire)
        : most_threads_(most_threads), hire_(std::move(hire)) {}

    unsigned size() const { return most_threads_; }

    /// As `parallel_for`, with an item for each of `testers`. One that names a tester waits for it,
    /// since another would have to compile its programs again.
    void run(std::span<const Tester* const> testers, const Job& job);

private:
    void work(const std::stop_token& stop);

    unsigned most_threads_;
    std::function<std::unique_ptr<Tester>()> hire_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    const Job* job_ = nullptr;
    std::map<std::size_t, const Tester*> waiting_;
    std::size_t running_ = 0;
    std::exception_ptr failure_;
    std::vector<std::jthread> threads_;  ///< Last, since they use the rest.
};

}  // namespace shaderpack
