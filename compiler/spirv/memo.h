#pragma once

#include <map>
#include <mutex>
#include <string>

#include "compiler/source/lasting_key.h"

namespace shaderpack {

/// The results of slow steps, each by a key of all that it depends on. They may come from an
/// earlier run. Threads may share it.
class Memo {
public:
    using Results = std::map<LastingKey, std::string>;

    explicit Memo(Results earlier = {}) : earlier_(std::move(earlier)) {}

    /// Null if there is none. A result lives as long as the memo.
    const std::string* find(LastingKey key);
    void add(LastingKey key, std::string result);

    /// Those that were found or added, once the work is over.
    const Results& used() const { return used_; }
    bool has_news() const { return has_news_; }

private:
    std::mutex mutex_;
    Results earlier_;
    Results used_;
    bool has_news_ = false;
};

}  // namespace shaderpack
