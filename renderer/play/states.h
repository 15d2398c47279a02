#pragma once

#include <span>

#include "renderer/scene/scene.h"

namespace shaderpack {

/// Something that happens to a player, as a few frames of a scene. docs/playing.md lists them.
struct GameState {
    enum Trait : std::uint16_t {
        /// What is drawn differs, so any pack can tell it from the others.
        LooksDifferent = 1,
        /// Drawn under every setting that changes the pack.
        Core = 2,
        /// One of many like it. A setting gets it only where it changes a short stage.
        Fine = 4,
        InEveryDimension = 8,
        MayBeDark = 16,
        /// Nothing moves, so its frames should be alike.
        Calm = 32,
        /// Its first frame is the point, so a fault counts even if it is gone on the next.
        Sudden = 64,
        /// It is `usual` with large numbers, in which precision can be lost.
        Remote = 128,
        KeepsItsSize = 256,
        /// The window is smaller in the frames before it.
        Resizes = 512,
        /// Nobody plays like this, so only what can outlast it counts: not a read past an edge.
        Passing = 1024,
    };

    std::string_view name;
    unsigned traits = 0;
    std::string changes;  ///< Keys of a scene.
    /// The uniforms, and other names, by which code can tell it from `usual`.
    std::string_view told_by;
    std::string_view scene;  ///< In place of the dimension's own.
    ivec2 size{256, 144};    ///< At which faults are looked for.
    /// If set, two frames with these further keys come before it.
    std::optional<std::string_view> earlier;
    /// A block that the eye is in.
    std::string_view engulfed_by;

    bool is(Trait trait) const { return (traits & trait) != 0; }
    /// At which a fault is confirmed: some show only because a window is small.
    ivec2 real_size() const;
};

/// The plainest first, which is `usual`.
std::span<const GameState> game_states();

/// Throws `Failure` if there is none.
const GameState& find_state(std::string_view name);

/// The scene of a state in a dimension. `own` may be null; otherwise it stands in for the built-in
/// scene of its dimension.
Scene stage_state(const GameState& state, std::string_view dimension, const Scene* own);

}  // namespace shaderpack
