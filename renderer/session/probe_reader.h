#pragma once

#include "renderer/session/session.h"

namespace shaderpack {

/// A buffer to read back.
struct Probe {
    std::string buffer{screen_name};  ///< A sampler's or an image's name.
    std::string after;                ///< A pass; empty for the end of the frame.

    bool operator==(const Probe&) const = default;
};

/// Reads buffers at chosen points of one frame.
class ProbeReader : public Observer {
public:
    /// `frame` counts from 1. A probe after `setup` is read when that runs.
    ProbeReader(RenderSession& session, std::vector<Probe> probes, int frame)
        : session_(session),
          probes_(std::move(probes)),
          pictures_(probes_.size()),
          frames_to_go_(frame) {}

    void begin_frame() override { --frames_to_go_; }
    void after(const PassRun& run) override { reach(run.program.name); }
    void reach(std::string_view point) override;

    /// One for each probe. Throws `Failure` if a probe's pass never ran.
    std::vector<FloatImage> take_pictures();

private:
    RenderSession& session_;
    std::vector<Probe> probes_;
    std::vector<FloatImage> pictures_;
    std::vector<std::string> points_;
    int frames_to_go_;
};

}  // namespace shaderpack
