#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/cost/counts.h"
#include "compiler/cost/work.h"
#include "compiler/frame/resolution.h"
#include "compiler/spirv/batch.h"

namespace shaderpack {

/// What a pass is predicted to do in a typical frame.
struct Estimate {
    Work work;
    double guessed_milliseconds = 0;  ///< The part that rests on a guessed branch or loop.
    std::string failure;              ///< Why its code is left out, if it is.

    double milliseconds() const { return work.milliseconds(); }
};

struct PassCost {
    std::string name;  ///< The program's, with ".csh" for a compute program.
    const Program* program = nullptr;
    std::vector<std::pair<Stage, Counts>> stages;
    Counts counts;  ///< Of all its stages.
    std::vector<std::string> samplers;
    /// Buffers, such as "colortex3", "depthtex0", "bufferObject.2" or a custom image.
    std::vector<std::string> reads;
    std::vector<std::string> writes;
    /// False if a stage has no module. That stage adds no instructions or loops, and its fetches
    /// and samplers are upper bounds.
    bool is_exact = true;
    Estimate estimate;
};

/// Pass `to` reads what pass `from` wrote. Both are positions in `FrameCost::passes`.
struct Feed {
    std::size_t from;
    std::size_t to;
    std::string buffer;

    bool is_from_last_frame() const { return from >= to; }
};

struct Allocation {
    std::string name;
    std::string layout;  ///< Such as "1920x1080 RGBA16F, 2 copies".
    std::int64_t bytes = 0;
};

/// One profile in one dimension. It points into the plan.
struct FrameCost {
    std::string profile;
    std::string dimension;
    std::vector<PassCost> passes;  ///< In the order that they run.
    std::vector<Feed> feeds;
    std::vector<Allocation> allocations;
    std::int64_t shadow_texels = 0;  ///< The map's area, counted once; 0 if there is no map.

    Estimate estimate() const;
    Counts counts() const;
    std::int64_t memory() const;
    std::int64_t most_samplers() const;  ///< In one pass.
};

class Estimator;

/// Exact for the stages that the batch has optimised, and an upper bound for those it has not
/// compiled. Without an estimator, it has no estimates.
FrameCost price_frame(const SpirvBatch& batch, const Setup& setup, const Dimension& dimension,
                      Resolution screen, Estimator* estimator);

}  // namespace shaderpack
