#pragma once

#include <cstddef>
#include <functional>

namespace shaderpack {

/// `requested`, or the number of cores if it is 0.
unsigned thread_count(unsigned requested);

/// Calls `work(item, thread)` for every item below `count`, starting them in order, on
/// `thread_count(threads)` threads numbered from 0. An exception stops further items and is
/// rethrown.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t item, unsigned thread)>& work);

}  // namespace shaderpack
