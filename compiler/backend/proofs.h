#pragma once

#include <mutex>
#include <span>
#include <vector>

#include <tsl/robin_set.h>

#include "compiler/source/hash.h"

namespace shaderpack {

/// The keys of everything that glslang has accepted, in the order that it did.
class ProofLog {
    friend class Proofs;
    std::mutex mutex_;
    std::vector<Hash> keys_;
};

/// One thread's view of a shared log. Looking up takes no lock.
class Proofs {
public:
    explicit Proofs(ProofLog& log) : log_(log) {}

    bool contains(Hash key) const { return known_.contains(key); }

    /// Publishes `keys`, and learns those that other threads have published.
    void exchange(std::span<const Hash> keys = {}) {
        const std::lock_guard lock(log_.mutex_);
        log_.keys_.insert(log_.keys_.end(), keys.begin(), keys.end());
        for (; seen_ < log_.keys_.size(); ++seen_) known_.insert(log_.keys_[seen_]);
    }

private:
    ProofLog& log_;
    tsl::robin_set<Hash> known_;
    std::size_t seen_ = 0;
};

}  // namespace shaderpack
