#pragma once

#include <chrono>

#include "renderer/gl/context.h"
#include "renderer/pipeline/observer.h"

namespace shaderpack {

struct PassTime {
    std::string pass;
    double milliseconds;  ///< The median over all frames but the first, if there are others.
};

/// Times each pass by itself.
class PassTimer : public Observer {
public:
    explicit PassTimer(const Driver& driver) : uses_wall_clock_(driver.is_software) {}

    void begin_frame() override { ++frames_; }
    void before(const PassRun& run) override;
    void after(const PassRun& run) override;

    /// In the order that the passes ran.
    std::vector<PassTime> medians() const;
    double seconds_waited() const { return waited_; }

private:
    struct Timing {
        std::string pass;
        std::vector<double> seconds;  ///< By frame.
    };

    /// llvmpipe's timer queries leave out vertex and compute work, which it does before it returns.
    bool uses_wall_clock_;
    GlHandle query_;
    std::chrono::steady_clock::time_point start_;
    std::vector<Timing> timings_;
    std::size_t frames_ = 0;
    double waited_ = 0;
};

}  // namespace shaderpack
