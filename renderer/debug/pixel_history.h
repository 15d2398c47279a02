#pragma once

#include "renderer/debug/shader_value.h"
#include "renderer/session/session.h"

namespace shaderpack {

/// The texel of a target, from its bottom left, that lies under a pixel of the screen, from its top
/// left.
ivec2 texel_under(ivec2 pixel, ivec2 screen_size, ivec2 target_size);

struct PixelWrite {
    std::string buffer;
    ivec2 texel;  ///< From the buffer's top left.
    ShaderValue value;
};

struct PixelEvent {
    std::string pass;
    std::string fallback_for;  ///< The program that the pack lacks, if any.
    std::string file;          ///< Empty where the game's own program draws.
    std::vector<PixelWrite> writes;
    std::map<std::string, ShaderValue> uniforms;  ///< Those that it reads.
};

/// What each pass of a frame writes under one pixel of the screen. Geometry and compute passes are
/// listed where they change something there. Shadow maps and volumes have no such place.
class PixelHistory : public Observer {
public:
    /// `pixel` counts from the top left, and must be on the screen.
    PixelHistory(RenderSession& session, ivec2 pixel) : session_(session), pixel_(pixel) {}

    /// Of the last frame.
    const std::vector<PixelEvent>& events() const { return events_; }

    void begin_frame() override { events_.clear(); }
    void before(const PassRun& run) override { before_ = read(run); }
    void after(const PassRun& run) override;

private:
    std::vector<PixelWrite> read(const PassRun& run) const;

    RenderSession& session_;
    ivec2 pixel_;
    std::vector<PixelWrite> before_;
    std::vector<PixelEvent> events_;
};

}  // namespace shaderpack
