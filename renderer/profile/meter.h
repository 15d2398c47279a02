#pragma once

#include "renderer/image/compare.h"
#include "renderer/profile/run_counter.h"
#include "renderer/studio.h"

namespace shaderpack {

struct Timing {
    double milliseconds = 0;
    double noise = 0;  ///< Another reading would very seldom be further off.
};

/// `after - before`. It is 0 if that is within the noise of both.
Timing difference_of(const Timing& before, const Timing& after);

struct PassReading : Timing {
    std::string name;
};

struct FrameReading : Timing {
    std::vector<PassReading> passes;  ///< In the order that they ran.
    Image picture;
};

/// How far apart two pictures are, from 0 to 1.
struct PictureChange {
    PictureChange() = default;
    PictureChange(const Image& before, const Image& after);

    /// By more than rounding.
    bool is_changed() const { return shifted > 1e-4; }
    bool is_visible() const { return mean > 0.002 || plain > 0.002; }

    double mean = 0;
    double shifted = 0;  ///< The share of pixels that are more than 2 levels of 255 apart.
    double plain = 0;    ///< And of those more than 10.
};

/// Draws one scene from its start, as often as it is asked, and says what a frame takes. On a GPU
/// that is by its clock. llvmpipe's time says little about a GPU's, so there it is counted work.
/// Everything here throws `LoadError`.
class Meter {
public:
    /// Throws `Failure` for a scene that cannot be drawn.
    Meter(GlContext& context, Shot subject, Environment environment);

    std::shared_ptr<OpenPack> open(PackFiles files) const;
    void load(const std::shared_ptr<OpenPack>& pack, Configuration configuration);

    /// With at least `timed_frames` for the clock.
    FrameReading read(int timed_frames);
    /// Of the frame after the last reading. It lasts until the next load or drawing.
    const RunCounter& count();
    /// A settled picture, at any size.
    Image draw(ivec2 size, const Observers& observers);

    bool has_clock() const { return !session.context().driver().is_software; }

    Shot shot;  ///< Its scene's `frames`, if set, is for every drawing.
    RenderSession session;

private:
    /// Side by side, where the first frame would link them one after another.
    void link_usual_draws();
    void draw_frame(int frame, int frames, Observers observers);
    int frames_to_settle() const;
    Image screen();

    Environment environment_;
    Watchdog watchdog_;
    std::optional<RunCounter> counter_;
};

}  // namespace shaderpack
