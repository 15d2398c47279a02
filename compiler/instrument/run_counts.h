#pragma once

#include "compiler/cost/dataflow/graph.h"
#include "compiler/instrument/value_checks.h"

/// Rewrites a lowered program so that it counts how often each region of its graph runs. How it
/// does so is in glsl/run_counts.glsl.
namespace shaderpack {

struct CountingProgram {
    InstrumentedProgram program;
    /// By region. One that has `no_index` is taken to run whenever its parent does.
    std::vector<std::uint32_t> counter_of;
    std::uint32_t counters = 0;
};

/// `picoseconds` is what one run of each region adds to the heat of a pixel, and is negative for a
/// dead region. The result's trees belong to `store`. Throws `Failure` for too many regions.
CountingProgram add_run_counts(std::span<const StageTree> lowered, const dataflow::Graph& graph,
                               std::span<const double> picoseconds, SyntaxStore& store);

}  // namespace shaderpack
