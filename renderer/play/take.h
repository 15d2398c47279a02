#pragma once

#include "renderer/play/states.h"
#include "renderer/session/session.h"

namespace shaderpack {

/// Plays one state with the pack that a session has loaded, as often as asked and always alike.
/// Its functions throw `LoadError`.
class Take {
public:
    /// `frames` is how many the state lasts; more can be drawn. `always` watches every frame.
    Take(RenderSession& session, const GameState& state, Scene scene, const Assets* assets,
         ivec2 size, int frames, Observers always);

    /// Loads the pack anew, and draws what comes before the state.
    void start(const Observers& observers = {});
    /// By default the frame lasts as long as the scene says.
    void draw(const Observers& observers = {}, std::optional<float> seconds = {});
    /// Starts, and draws all of the state's frames.
    void play(const Observers& observers = {});

    /// Of the last frame.
    FloatImage screen() const { return session_.buffer(std::string(screen_name)).read(); }
    RenderSession& session() const { return session_; }
    int frames() const { return frames_; }

private:
    RenderSession& session_;
    const GameState& state_;
    Scene scene_;
    const Assets* assets_;
    ivec2 size_;
    int frames_;
    Observers always_;
    int frame_ = 0;  ///< Negative in what comes before the state.
    bool is_first_ = true;
};

}  // namespace shaderpack
