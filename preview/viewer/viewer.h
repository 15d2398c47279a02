#pragma once

#include <deque>

#include "preview/viewer/inspector.h"
#include "preview/viewer/live_pack.h"

namespace shaderpack::preview {

/// Chooses how much smaller than its area a picture must be for llvmpipe to keep up.
class ResolutionGovernor {
public:
    int divisor(ivec2 area) const;
    void note_frame(ivec2 area, double seconds);

private:
    int divisor_ = 3;
    int slow_frames_ = 0;  ///< In a row; quick ones count below 0.
};

/// Draws whatever an order asks for, a frame at a time. Use it on the thread of its context.
class Viewer {
public:
    /// `is_overtaken` says that files have been saved since the order in hand was given.
    Viewer(
        GlContext& context, Environment environment,
        std::function<bool()> is_overtaken = [] { return false; });

    /// Whether `follow` has anything to do.
    bool is_behind(const Order& order) const;
    /// Draws one frame, and waits for it. False if it was overtaken: then the GPU may still be
    /// drawing, and the outcome is not to be shown. Throws `Failure` if the driver has been reset.
    bool follow(const Order& order);
    const Outcome& outcome() const { return outcome_; }

    /// A still of the first subject, as last followed. Throws `Failure`.
    Image shoot(const Shot& shot);

private:
    ivec2 size_for(const Order& order) const;
    float frame_length(const Order& order, const Order& before);
    void draw(const Order& order, const Order& before);
    void draw_own(const Order& order, float seconds, ivec2 size);
    void show(Inspected inspected);

    GlContext& context_;
    Environment environment_;
    std::function<bool()> is_overtaken_;
    std::deque<LivePack> packs_;
    Order followed_;
    int frames_at_rest_ = 0;
    ResolutionGovernor governor_;
    std::optional<PassTimer> timer_;
    int timed_frames_ = 0;
    Inspector inspector_;
    Outcome outcome_;
};

}  // namespace shaderpack::preview
