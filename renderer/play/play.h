#pragma once

#include "compiler/drawing.h"
#include "renderer/play/states.h"
#include "renderer/studio.h"

namespace shaderpack {

/// Other processes to play in.
struct PlayWorkers {
    std::filesystem::path program;  ///< Empty for threads of this one.
    std::string briefing;           ///< From which they make the same `PlayOptions`.
};

struct PlayOptions {
    Driver driver;  ///< As a `GlContext` finds it.
    /// Only these, whether or not the pack can tell them apart; by default, all that it can.
    std::vector<const GameState*> states;
    std::optional<Scene> scene;  ///< In place of the built-in one of its dimension.
    Shot shot;                   ///< For its textures and its time limit.
    PlayWorkers workers;
};

/// Plays a pack through the game's states, and gives each fault once, with the fewest settings and
/// the plainest state that show it. The result does not depend on the number of threads. Throws
/// `Failure`.
Drawn play_pack(const DrawingTask& task, const PlayOptions& options);

}  // namespace shaderpack
