#pragma once

#include "compiler/pack/configuration.h"
#include "renderer/gl/context.h"
#include "renderer/scene/scene.h"
#include "renderer/watchdog.h"

namespace shaderpack {

/// The name of the finished picture, among the buffers.
inline constexpr std::string_view screen_name = "screen";

inline constexpr int max_screen_side = 8192;

/// A buffer to read back on the last frame.
struct Probe {
    std::string buffer{screen_name};  ///< A sampler's or an image's name.
    std::string after;                ///< A pass; empty for the end of the frame.

    bool operator==(const Probe&) const = default;
};

struct RenderRequest {
    ivec2 size{1280, 720};
    std::vector<Probe> probes{Probe()};
    /// Whose programs to use; by default the scene's dimension.
    std::string dimension;
    const PackFiles* resource_pack = nullptr;
    /// Looks for NaNs on the last frame only. Reading buffers back lets a GPU idle and slow down.
    bool for_timing = false;
    TimeLimit time_limit;
    /// Called with every finished frame, counted from 0.
    std::function<void(int frame, const FloatImage& screen)> on_frame;
};

struct PassTime {
    std::string pass;
    double milliseconds;  ///< The median over all frames but the first, if there are others.
};

/// Where the wall time of a render went, in seconds.
struct RenderStats {
    double scene = 0;    ///< Building, lighting, meshing and uploading the world.
    double compile = 0;  ///< Preprocessing, lowering, and the driver's compiler.
    double passes = 0;   ///< Waiting for the pack's passes.
    double total = 0;
};

struct Rendering {
    /// One for each probe; none if the pack failed to load, which is an error in `diagnostics`.
    std::vector<FloatImage> pictures;
    /// Also warns of NaNs, GL errors and what Iris leaves undefined.
    Diagnostics diagnostics;
    std::vector<PassTime> times;  ///< In the order that the passes ran.
    int frames = 0;
    mat4 world_to_clip{1};  ///< On the last frame, for positions from the camera.
    RenderStats stats;
};

/// Draws a scene the way Iris would. Throws `Failure` for a request that cannot be met.
Rendering render(GlContext& context, const Configuration& configuration, const Scene& scene,
                 const RenderRequest& request);

}  // namespace shaderpack
