#include "compiler/source/parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace shaderpack {

unsigned thread_count(unsigned requested) {
    return requested != 0 ? requested : std::max(1U, std::thread::hardware_concurrency());
}

void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t, unsigned)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_items = [&](unsigned thread) {
        try {
            for (std::size_t item = next++; item < count; item = next++) work(item, thread);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    for (unsigned thread = 1; thread < std::min<std::size_t>(thread_count(threads), count);
         ++thread) {
        others.push_back(std::async(std::launch::async, take_items, thread));
    }
    take_items(0);
    for (auto& other : others) other.get();
}

}  // namespace shaderpack
