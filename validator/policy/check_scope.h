#pragma once

#include <span>

#include "compiler/selection.h"
#include "validator/policy/baseline.h"

namespace shaderpack {

/// How much one run looked at. A fault that it could not have met says nothing by being absent.
struct CheckScope {
    /// Whether the run tried the settings and installation that showed a baseline's entry.
    bool covers(const BaselineEntry& entry) const;
    /// Whether it left out some profiles, dimensions or part of a sweep.
    bool is_partial() const;

    std::span<const Plan* const> plans;
    SweepDepth sweep = SweepDepth::None;
    bool is_shard = false;
    bool has_driver = false;
    bool has_budgets = false;
    /// Null if nothing was drawn, and empty if every state was played.
    const std::vector<std::string>* states = nullptr;
};

}  // namespace shaderpack
