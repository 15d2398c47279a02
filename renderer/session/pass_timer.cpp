#include "renderer/session/pass_timer.h"

#include <epoxy/gl.h>

namespace shaderpack {

void PassTimer::before(const PassRun& /*run*/) {
    glFinish();
    start_ = std::chrono::steady_clock::now();
    if (uses_wall_clock_) return;
    if (query_.id() == 0) query_ = GlHandle(GlKind::Query, GL_TIME_ELAPSED);
    glBeginQuery(GL_TIME_ELAPSED, query_.id());
}

void PassTimer::after(const PassRun& run) {
    if (!uses_wall_clock_) glEndQuery(GL_TIME_ELAPSED);
    glFinish();
    double seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    waited_ += seconds;
    if (!uses_wall_clock_) {
        GLuint64 nanoseconds = 0;
        glGetQueryObjectui64v(query_.id(), GL_QUERY_RESULT, &nanoseconds);
        seconds = static_cast<double>(nanoseconds) * 1e-9;
    }
    auto timing = std::ranges::find(timings_, run.program.name, &Timing::pass);
    if (timing == timings_.end()) timing = timings_.insert(timing, {run.program.name});
    timing->seconds.resize(frames_);
    timing->seconds.back() += seconds;
}

std::vector<PassTime> PassTimer::medians() const {
    std::vector<PassTime> times;
    for (const Timing& timing : timings_) {
        // The first use of a program includes the rest of the driver's compiling.
        std::vector<double> seconds(timing.seconds.begin() + (timing.seconds.size() > 1 ? 1 : 0),
                                    timing.seconds.end());
        std::ranges::sort(seconds);
        times.push_back({timing.pass, 1000 * seconds[(seconds.size() - 1) / 2]});
    }
    return times;
}

}  // namespace shaderpack
