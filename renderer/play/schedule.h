#pragma once

#include "compiler/drawing.h"
#include "renderer/debug/sanitizer.h"
#include "renderer/play/states.h"

namespace shaderpack {

/// What a play looks for. Precision takes a second and dearer compile of every program, which
/// several processes can share out.
struct Duty {
    bool has_rest = true;
    PassShare precision;

    auto operator<=>(const Duty&) const = default;
};

/// One dimension of a pack under one set of settings, and the states to play it in.
struct Playtest {
    const Plan* plan = nullptr;
    Dimension dimension;
    Settings settings;
    const Setup* setup = nullptr;  ///< That has just these settings; null in a sweep.
    /// The options among the settings that are only numbers, and were chosen for their value.
    std::vector<Symbol> sliders;
    std::vector<const GameState*> states;

    /// Whether a profile or a sweep has changed the settings that the check starts from.
    bool is_varied = false;
    std::int64_t storage_bytes = 0;  ///< Of custom images and storage buffers.
    bool is_large = false;           ///< Whether compiling it takes a while.
    Duty duty;
    /// The tests that it draws at once, if it is several.
    std::vector<Playtest> parts;
};

struct Schedule {
    std::vector<Playtest> tests;  ///< The simplest first.
    DrawingCoverage coverage;
    std::vector<std::string> not_checked;
    std::int64_t most_storage_bytes = 0;  ///< Of any test.
};

/// What such an option shows is for the author, and need not be a picture.
bool has_debug_view(const Settings& settings);

/// Chooses what to draw. The settings that a check starts from get every state that the pack can
/// tell apart. A profile, a mod or an option gets those that bear on the lines that it changes.
/// `only`, unless it is empty, takes the place of those choices.
Schedule make_schedule(const DrawingTask& task, std::span<const GameState* const> only);

}  // namespace shaderpack
