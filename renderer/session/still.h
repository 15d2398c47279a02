#pragma once

#include "renderer/session/pass_timer.h"
#include "renderer/session/probe_reader.h"
#include "renderer/session/watchdog.h"

namespace shaderpack {

struct RenderRequest {
    ivec2 size{1280, 720};
    std::vector<Probe> probes{Probe()};  ///< Read on the last frame.
    /// Whose programs to use; by default the scene's dimension.
    std::string dimension;
    const Assets* assets = nullptr;
    /// Lets the picture settle before the first frame, so that every frame can be shown.
    bool settles_first = false;
    bool times_passes = false;
    bool checks_values = true;  ///< With a `Sanitizer`.
    /// Checks values on the last frame only. Reading buffers back lets a GPU idle and slow down.
    bool for_timing = false;
    TimeLimit time_limit;
    Observer* last_frame_observer = nullptr;
    /// Called with every finished frame, counted from 0.
    std::function<void(int frame, const FloatImage& screen)> on_frame;

    /// `time_limit`, for a picture of this size.
    TimeLimit limit_for_size() const {
        const double screens = std::max(1.0, 1.0 * size.x * size.y / (1920 * 1080));
        return {time_limit.seconds * screens, time_limit.last_words};
    }
};

/// Where the wall time of a render went, in seconds.
struct RenderStats {
    double scene = 0;  ///< As in `SessionWork`, like the next.
    double compile = 0;
    double passes = 0;  ///< Waiting for the pack's passes, if they were timed.
    double total = 0;
};

struct Rendering {
    /// One for each probe; none if the pack failed to load, which is an error in `diagnostics`.
    std::vector<FloatImage> pictures;
    /// Also warns of NaNs, GL errors and what Iris leaves undefined.
    Diagnostics diagnostics;
    std::vector<std::string> world_notes;  ///< As the session gives them.
    std::vector<PassTime> times;
    int frames = 0;
    mat4 world_to_clip{1};  ///< On the last frame, for positions from the camera.
    RenderStats stats;
};

/// The folder whose programs draw the scene. Throws `Failure` for an unknown dimension.
std::string folder_for(const Pack& pack, const Scene& scene, const RenderRequest& request);

/// Draws a scene from its first frame until the picture has settled. Throws `Failure` for a request
/// that cannot be met.
Rendering render_still(RenderSession& session, std::shared_ptr<OpenPack> pack,
                       Configuration configuration, const Scene& scene,
                       const RenderRequest& request);

}  // namespace shaderpack
