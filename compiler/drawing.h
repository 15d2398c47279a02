#pragma once

#include <functional>
#include <set>
#include <span>

#include "compiler/selection.h"

/// What passes between the validator and the renderer in `check --render`. Neither knows the other.
namespace shaderpack {

struct DrawingTask {
    /// For one target: the pack as it is installed, then with each mod that a sweep adds.
    std::span<const Plan* const> plans;
    bool sweeps = false;
    /// Whether this run is to draw one of the sweep's numbered settings.
    std::function<bool(std::size_t)> has_share;
    unsigned threads = 0;  ///< 0 for all cores.
    /// Called after each job, one call at a time. It may throw.
    std::function<void(std::size_t done, std::size_t total)> advance;
};

/// A fault that was seen while the pack ran, with the simplest way to see it.
struct DrawnFault {
    Diagnostic diagnostic;
    const Plan* plan = nullptr;
    Settings settings;
    std::string profile;  ///< That the settings are part of, if any.
    std::string dimension;
    std::string state;
    std::string picture;  ///< A PNG with its pixels marked; empty if there is none.

    // All that it was seen in.
    std::set<const Setup*> setups;
    std::set<std::string> dimensions;
    std::set<std::string> programs;
};

struct DrawingCoverage {
    std::string driver;
    std::vector<std::string> states;
    /// The states in which nothing that the pack reads would differ.
    std::vector<std::string> alike;
    std::vector<std::string> world_notes;  ///< Sentences about a saved world or the assets.
    std::size_t settings = 0;              ///< Sets of them.
    std::size_t plays = 0;  ///< Of one state, in one dimension, under one set of settings.
};

struct Drawn {
    std::vector<DrawnFault> faults;  ///< In the order of their places.
    DrawingCoverage coverage;
    std::vector<std::string> not_checked;
};

}  // namespace shaderpack
