#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stop_token>

#include "compiler/selection.h"
#include "validator/cache/cache_entry.h"
#include "validator/finding.h"

namespace shaderpack {

class ProofLog;

using ProgramCheck =
    std::function<Diagnostics(const Configuration&, const Program&, const Diagnostics& found)>;

/// One of several equal parts of a sweep.
struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;

    bool has(std::size_t job) const { return job % count == index; }
};

/// What a caller adds to a check while it runs.
struct CheckHooks {
    /// Called as work completes, one call at a time.
    std::function<void(std::size_t done, std::size_t total)> progress;
    /// Run on the calling thread for each program, with what has been found in it.
    ProgramCheck further;
    /// Soon after a stop is requested, the check throws `Failure`.
    std::stop_token stop;
    /// What glslang accepted in earlier checks of this process, to use and to add to. May be null.
    ProofLog* proofs = nullptr;

    /// If set, a sweep covers only the programs that it accepts, and no frame. No report is kept.
    std::function<bool(const Program&)> is_swept;

    /// Call after each job.
    void advance(std::size_t done, std::size_t total) const;
};

struct CheckOptions {
    unsigned threads = 0;  ///< 0 for all cores.

    SweepDepth sweep = SweepDepth::None;
    Shard shard;
    /// Where the programs' outcomes are kept between runs.
    std::optional<CacheEntry> cache;
    CheckHooks hooks;
    /// As `cache`, for what their sweeps gave. It must be this shard's own.
    std::optional<CacheEntry> sweep_cache;
};

/// Checks every program of the plans, one for each installation. The report does not depend on the
/// number of threads.
Report check(std::span<const Plan* const> plans, const CheckOptions& options = {});

}  // namespace shaderpack
