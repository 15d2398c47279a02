#include "renderer/play/take.h"

#include "renderer/scene/scene_file.h"

namespace shaderpack {

Take::Take(RenderSession& session, const GameState& state, Scene scene, const Assets* assets,
           ivec2 size, int frames, Observers always)
    : session_(session),
      state_(state),
      scene_(std::move(scene)),
      assets_(assets),
      size_(size),
      frames_(frames),
      always_(std::move(always)) {}

void Take::start(const Observers& observers) {
    Scene before = scene_;
    if (state_.earlier) change_scene(before, *state_.earlier, state_.name);
    session_.set_scene(before, assets_);
    session_.restart(state_.is(GameState::Resizes) ? size_ * 3 / 4 + ivec2(16, 0) : size_);
    // A pack that needs only one frame cannot tell that none came before it.
    is_first_ = frames_ > 1;
    frame_ = state_.earlier ? -2 : 0;
    if (frame_ == 0) return;
    while (frame_ < 0) draw(observers);
    session_.set_scene(scene_, assets_);
    session_.resize(size_);
}

void Take::draw(const Observers& observers, std::optional<float> seconds) {
    Observers all = observers;
    all.insert(all.end(), always_.begin(), always_.end());
    session_.draw_frame(scene_.camera_at(std::max(frame_++, 0), frames_),
                        std::exchange(is_first_, false) ? 0 : seconds.value_or(scene_.frame_time),
                        std::move(all));
}

void Take::play(const Observers& observers) {
    start(observers);
    while (frame_ < frames_) draw(observers);
}

}  // namespace shaderpack
